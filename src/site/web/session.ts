// A browser shows its secret in a cookie, and `submit` shows it in a header.
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { CookieOptions } from "hono/utils/cookie";
import { Refusal } from "../../marking/server/guards.js";
import type { Member } from "../course/members.js";
import { signInPage } from "../pages/sign-in.js";
import { SIGN_IN } from "../protocol.js";
import type { Site } from "../types.js";
import type { Route, WebContext } from "./access.js";

const SESSION_SECONDS = 30 * 24 * 3600;

/** Over https, the prefix keeps a neighbouring site from setting it. Over http, ports share cookies. */
function cookieOf(site: Site, { env }: WebContext): [name: string, options: CookieOptions] {
  const secure = site.origin?.startsWith("https:") ?? false;
  const name = secure ? "__Host-gradebox" : `gradebox-${env.incoming.socket.localPort}`;
  return [name, { secure, path: "/", httpOnly: true, sameSite: "Lax" }];
}

export function bearerOf({ req }: WebContext): string | undefined {
  return /^Bearer (.+)$/.exec(req.header("authorization") ?? "")?.[1];
}

export function whoAsks(site: Site, context: WebContext): Member | undefined {
  const secret = bearerOf(context) ?? getCookie(context, cookieOf(site, context)[0]);
  return secret === undefined ? undefined : site.settings.memberWith(secret);
}

export const SESSION_ROUTES: Route[] = [
  { method: "GET", path: SIGN_IN, access: "anyone", handle: (visit) => signInPage(visit) },
  {
    method: "POST",
    path: SIGN_IN,
    access: "anyone",
    async handle({ site, context }) {
      const link = new URLSearchParams(await context.req.text()).get("link") ?? "";
      const secret = link.split("#").at(-1)!.trim();
      const [name, options] = cookieOf(site, context);
      if (!site.settings.memberWith(secret))
        throw new Refusal(
          401,
          "That link is not whole, or has been replaced. Ask your instructor for a new one.",
        );
      setCookie(context, name, secret, { ...options, maxAge: SESSION_SECONDS });
      return context.redirect("/", 303);
    },
  },
  {
    method: "POST",
    path: "/sign-out",
    access: "anyone",
    handle({ site, context }) {
      deleteCookie(context, ...cookieOf(site, context));
      return context.redirect(SIGN_IN, 303);
    },
  },
];
