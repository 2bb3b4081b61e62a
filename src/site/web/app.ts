// What every request passes through before its route.
import type { RequestListener } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import {
  loopbackHosts,
  policyWith,
  Refusal,
  SAFETY_HEADERS,
  statedLength,
  withHeaders,
} from "../../marking/server/guards.js";
import { SITE_LIMITS } from "../limits.js";
import { refusalPage } from "../pages/sign-in.js";
import type { Site } from "../types.js";
import { admit, NOT_FOUND, wantsJson, type Route, type WebContext, type WebEnv } from "./access.js";
import { bearerOf, whoAsks } from "./session.js";

const HEADERS = {
  ...SAFETY_HEADERS,
  "Content-Security-Policy": policyWith("form-action 'self'; style-src-attr 'unsafe-inline'"),
  // With no referrer at all, a browser would not name the origin of our own forms.
  "Referrer-Policy": "same-origin",
};

export function respond(site: Site, routes: readonly Route[]): RequestListener {
  const app = new Hono<WebEnv>();
  const isSecure = site.origin?.startsWith("https:");
  app.use(
    withHeaders({
      ...HEADERS,
      ...(isSecure && { "Strict-Transport-Security": "max-age=15552000" }),
    }),
  );
  app.use(async (context, next) => {
    requireOwnOrigin(site, context);
    await site.settings.refresh();
    const member = whoAsks(site, context);
    context.set("member", member);
    if (member) site.throttle.spend(member, "requests");
    await next();
  });
  for (const route of routes) {
    app.on(route.method, route.path, (context) => {
      const visit = admit(site, route, context);
      if (
        route.method === "POST" &&
        !route.isUpload &&
        statedLength(context) > SITE_LIMITS.formBytes
      )
        throw new Refusal(413, "That is too long.");
      return route.handle(visit);
    });
  }

  function refuse(context: WebContext, { status, message }: Refusal): Response {
    context.status(status);
    if (wantsJson(context)) return context.text(message);
    return refusalPage({ site, context, member: context.get("member") }, status, message);
  }
  app.notFound((context) => refuse(context, new Refusal(404, NOT_FOUND)));
  app.onError((error, context) => {
    if (error instanceof Refusal) return refuse(context, error);
    // Our own errors may name paths or quote the grader.
    site.onNote(`${context.req.method} ${context.req.path} failed: ${error.stack}`);
    return refuse(
      context,
      new Refusal(500, "The site failed, which is no fault of yours. Tell your instructor."),
    );
  });
  return getRequestListener(app.fetch, { overrideGlobalObjects: false });
}

/** Keeps other websites from using a visitor's cookie, or from passing as this site. */
function requireOwnOrigin({ origin: own }: Site, context: WebContext): void {
  const { headers, method, socket } = context.env.incoming;
  const { host = "", origin } = headers;
  const isLocal = loopbackHosts(socket.localPort).includes(host);
  if (!isLocal && !(own && host === new URL(own).host))
    throw new Refusal(403, `This site answers only at ${own ?? "127.0.0.1"}.`);
  if (method === "GET" || method === "HEAD") return;
  const isOurs =
    origin === undefined ? bearerOf(context) !== undefined : origin === (own ?? `http://${host}`);
  if (!isOurs) throw new Refusal(403, "This site takes forms only from its own pages.");
}
