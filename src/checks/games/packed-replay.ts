import { deflateSync } from "node:zlib";
import type { Replay } from "./replay.js";

/** A replay's JSON, deflated, in base64. A page unpacks it with the browser's DecompressionStream. */
export function packReplay(replay: Replay): string {
  // The default level takes three times as long, for a file that is a tenth smaller.
  return deflateSync(JSON.stringify(replay), { level: 3 }).toString("base64");
}
