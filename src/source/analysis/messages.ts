import type { Sources } from "../../base/sources.js";
import type { Analysis, Report } from "./types.js";

/** An analysis is sent once, and is known by its key from then on. */
export interface ToChecker {
  key: number;
  analysis?: Analysis;
  sources: Sources;
  cpuSeconds: number;
}

/** After an answer that is spoilt, the process is of no more use. */
export type Answer = ({ kind: "report"; report: Report } | { kind: "error"; error: string }) & {
  isSpoilt?: boolean;
};

export type FromThread =
  | Answer
  | { kind: "working"; file?: string }
  | { kind: "overran"; of: "time" | "memory" | "depth" };

export type FromChecker = Answer | { kind: "alive" };

export const BEAT_MS = 200;
