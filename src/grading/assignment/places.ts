// From a place in the grader's bundled script back to the instructor's own file and line.
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { Pack } from "./types.js";

export const SCRIPT_NAME = "gradebox-grader";

interface Position {
  line: number;
  column: number;
}

/**
 * The innermost place in the grader that an error's stack names, as "grader.ts:12: ", or "".
 * Where the call there spells out `option`, the place is that option's own line.
 */
export function placeInGrader(error: unknown, script: Pack["grader"], option?: string): string {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const frame = new RegExp(`${SCRIPT_NAME}:(\\d+):(\\d+)`).exec(stack);
  if (!frame) return "";
  const call = { line: Number(frame[1]), column: Number(frame[2]) - 1 };
  const position = (option && findOption(option, call, script.code)) || call;
  const { source, line } = originalPositionFor(new TraceMap(script.map), position);
  return source === null ? "" : `${source}:${line}: `;
}

function findOption(name: string, call: Position, code: string): Position | undefined {
  const lines = code.split("\n");
  const indentOf = (line: number): number => lines[line - 1]?.search(/\S/) ?? 0;
  const key = new RegExp(`(?<=^ *|[{,] )"?${name.replace(/\W/g, "\\$&")}"?([:(,]| }|$)`);
  // The bundler indents all the further lines of a call.
  for (let { line } = call; line === call.line || indentOf(line) > indentOf(call.line); line++) {
    const column = lines[line - 1]!.search(key);
    if (column >= 0) return { line, column };
  }
  return undefined;
}
