import { randomBytes } from "node:crypto";
import { realpathSync } from "node:fs";
import { createServer } from "node:http";
import { hashOf } from "../base/hash.js";
import { commandLine } from "../base/text/command-line.js";
import { markerKey } from "../gradebook/decisions/marking.js";
import { MarkingDesk } from "./desk.js";
import { Answers } from "./server/answers.js";
import { listenOnLoopback, LOOPBACK } from "./server/listen.js";
import { Reports } from "./server/reports.js";
import { respond } from "./server/respond.js";
import { Reviews } from "./server/reviews.js";

export interface MarkingServer {
  /** It holds the secret, which is new each time. */
  address: string;
  /** Resolves when a browser first asks for that address. */
  visited: Promise<void>;
  desk: MarkingDesk;
  /** Brings the reports into line, and resolves to those that still lag behind the marks. */
  stop(): Promise<string[]>;
}

export async function serveMarking(
  folder: string,
  options: { as: string; port?: number },
): Promise<MarkingServer> {
  const desk = await MarkingDesk.open(folder, options.as);
  const scope = hashOf([realpathSync(folder), markerKey(desk.marker)]);
  const secret = randomBytes(24).toString("base64url");
  const server = createServer();
  const port = await listenOnLoopback(server, options.port, scope);
  const words = ["gradebox", "mark", folder, "--as", desk.marker, "--port", String(port)];
  const reports = new Reports(desk);
  const reviews = new Reviews(desk);
  const answers = new Answers(desk, reports, reviews);
  const reportCommand = commandLine(["gradebox", "report", folder]);
  const opening = { scope, command: commandLine(words), reportCommand };
  server.on("request", respond(secret, opening, answers));
  const visited = new Promise<void>((resolve) => {
    server.on("request", ({ url }) => url === `/${secret}/` && resolve());
  });
  // A server that was killed may have left them behind.
  reports.writeSoon();
  // What goes wrong here goes wrong again when offers are asked for.
  desk.prepareOffers().catch(() => undefined);

  async function stop(): Promise<string[]> {
    server.close();
    server.closeAllConnections();
    await Promise.all([reports.writeNow(), reviews.close()]);
    return reports.stale();
  }
  return { address: `http://${LOOPBACK}:${port}/${secret}/`, visited, desk, stop };
}
