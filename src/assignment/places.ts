// From a place in the grader's bundled script back to the instructor's own file and line.
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { Pack } from "./types.js";

export const SCRIPT_NAME = "gradebox-grader";

interface Position {
  line: number;
  column: number;
}

/** The innermost place in the grader's script that an error's stack names. */
export function frameInGrader(error: unknown): Position | undefined {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const frame = new RegExp(`${SCRIPT_NAME}:(\\d+):(\\d+)`).exec(stack);
  return frame ? { line: Number(frame[1]), column: Number(frame[2]) - 1 } : undefined;
}

/** As "grader.ts:12: ", or "". */
export function placeOf(position: Position | undefined, script: Pack["grader"]): string {
  if (!position) return "";
  const { source, line } = originalPositionFor(new TraceMap(script.map), position);
  return source === null ? "" : `${source}:${line}: `;
}
