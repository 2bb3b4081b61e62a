import { createHash } from "node:crypto";
import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { UserError } from "../../base/errors.js";

export const LOOPBACK = "127.0.0.1";

/** Below the ports that systems hand out by themselves, and above those that browsers refuse. */
const USUAL_PORTS = { first: 20_000, count: 10_000, tries: 20 };

/**
 * Listens on the port given, or else on one that follows from `identity`. A browser keeps unsaved
 * text by port, so the same command must come back to the same one.
 */
export async function listenOnLoopback(
  server: Server,
  given: number | undefined,
  identity: string,
): Promise<number> {
  const { first, count, tries } = USUAL_PORTS;
  const usual = first + (createHash("sha256").update(identity).digest().readUInt32BE() % count);
  const ports = given === undefined ? Array.from({ length: tries }, (_, i) => usual + i) : [given];
  let cause = "";
  for (const port of ports) {
    try {
      await once(server.listen(port, LOOPBACK), "listening");
      return (server.address() as AddressInfo).port;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
      cause = code === "EACCES" ? "is not open to you" : "is in use, perhaps by gradebox mark";
    }
  }
  throw new UserError(`Port ${ports[0]} ${cause}. Choose another with --port.`);
}
