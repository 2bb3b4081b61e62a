import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";

/** A comment for each of several thousand students fits in this. */
const MOST_BODY_BYTES = 1_000_000;

/** The page runs only its own script and styles, talks only to this server, and is never framed. */
export const SAFETY_HEADERS = {
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cache-Control": "no-store",
};

/** A request that is turned away, with the status and the words to answer it with. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** What a request from our own page asks for: the address after the secret. Others are refused. */
export function admit(request: IncomingMessage, secret: string): string {
  const { host = "", origin } = request.headers;
  const port = request.socket.localPort;
  // Another name for this address would be some website's, pointed here to pass as our page.
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${port}`).host);
  if (!hosts.includes(host)) throw new Refusal(403, "This server answers only at 127.0.0.1.");
  // Browsers name the origin of every request that can change something.
  if ((origin !== undefined || request.method !== "GET") && origin !== `http://${host}`) {
    throw new Refusal(403, "This server answers only its own page.");
  }
  const [, given = "", rest = ""] = /^\/([^/?]*)(.*)$/.exec(request.url ?? "") ?? [];
  if (isSame(given, secret)) return rest;
  throw new Refusal(
    403,
    "This address is wrong or out of date. Open the one that gradebox mark printed last. " +
      "Text that was kept in this browser will be there.",
  );
}

function isSame(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}

export async function readJson(request: IncomingMessage): Promise<unknown> {
  const { "content-type": type, "content-length": length } = request.headers;
  if (type !== "application/json") throw new Refusal(415, "The body must be application/json.");
  // Node reads no more than the stated length, so this bounds the body.
  if (length === undefined) throw new Refusal(411, "The body's length must be stated.");
  if (Number(length) > MOST_BODY_BYTES) throw new Refusal(413, "That is too long to save.");
  try {
    return JSON.parse(await text(request));
  } catch {
    throw new Refusal(400, "The body is not JSON.");
  }
}
