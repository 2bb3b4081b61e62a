import type { Sources } from "../../base/sources.js";
import type { Analysis, AnalysisReport } from "./types.js";

/** An analysis is sent once, and is known by its key from then on. */
export interface ToChecker {
  key: number;
  analysis?: Analysis;
  sources: Sources;
  cpuSeconds: number;
}

/** After an answer that is spoilt, the process is of no more use. */
export type CheckerAnswer = (
  { kind: "report"; report: AnalysisReport } | { kind: "error"; error: string }
) & {
  isSpoilt?: boolean;
};

export type FromThread =
  | CheckerAnswer
  | { kind: "working"; file?: string }
  | { kind: "overran"; of: "time" | "memory" | "depth" };

export type FromChecker = CheckerAnswer | { kind: "alive" };

export const BEAT_MS = 200;
