import { timingSafeEqual } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";

/** A comment for each of several thousand students fits in this. */
const MOST_BODY_BYTES = 1_000_000;

/** A page runs only its own script and styles, talks only to this server, and is never framed. */
export function policyWith(directives: string): string {
  return (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; " +
    `base-uri 'none'; ${directives}; frame-ancestors 'none'`
  );
}

export const SAFETY_HEADERS = {
  "Content-Security-Policy": policyWith("form-action 'none'"),
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cache-Control": "no-store",
};

/** A request that is turned away, with the status and the words to answer it with. */
export class Refusal extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    message: string,
  ) {
    super(message);
  }
}

/** Sets each header that a route has not set itself. */
export function withHeaders(headers: Record<string, string>): MiddlewareHandler {
  return async (context, next) => {
    await next();
    for (const [name, value] of Object.entries(headers))
      if (!context.res.headers.has(name)) context.res.headers.set(name, value);
  };
}

/** Another name for this address would be some website's, pointed here to pass as our page. */
export function loopbackHosts(port: number | undefined): string[] {
  return ["127.0.0.1", "localhost", "[::1]"].map((name) => new URL(`http://${name}:${port}`).host);
}

/** Lets through only requests from our own page, whose addresses begin with the secret. */
export function admit(secret: string): MiddlewareHandler<{ Bindings: HttpBindings }> {
  return ({ env: { incoming } }, next) => {
    const { host = "", origin } = incoming.headers;
    if (!loopbackHosts(incoming.socket.localPort).includes(host))
      throw new Refusal(403, "This server answers only at 127.0.0.1.");
    // Browsers name the origin of every request that can change something.
    if ((origin !== undefined || incoming.method !== "GET") && origin !== `http://${host}`) {
      throw new Refusal(403, "This server answers only its own page.");
    }
    const [, given = ""] = /^\/([^/?]*)/.exec(incoming.url ?? "") ?? [];
    if (isSame(given, secret)) return next();
    throw new Refusal(
      403,
      "This address is wrong or out of date. Open the one that gradebox mark printed last. " +
        "Text that was kept in this browser will be there.",
    );
  };
}

function isSame(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** Node reads no more than the stated length, so a limit on this bounds the body. */
export function statedLength({ req }: Context): number {
  const length = req.header("content-length");
  if (length === undefined) throw new Refusal(411, "The body's length must be stated.");
  return Number(length);
}

export async function readJson(context: Context): Promise<unknown> {
  if (context.req.header("content-type") !== "application/json")
    throw new Refusal(415, "The body must be application/json.");
  if (statedLength(context) > MOST_BODY_BYTES) throw new Refusal(413, "That is too long to save.");
  return context.req.json().catch(() => Promise.reject(new Refusal(400, "The body is not JSON.")));
}
