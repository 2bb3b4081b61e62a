// From a place in compiled code back to the line that the student wrote.
import { LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { Location } from "../../base/failure.js";
import { shorten } from "../../base/text/shorten.js";
import type { TextEdit, CompiledFrom } from "./modules.js";

const MAX_SOURCE_LENGTH = 160;

export function locateLine(
  { path, text }: Pick<CompiledFrom, "path" | "text">,
  line: number,
): Location {
  const source = (text.split("\n")[line - 1] ?? "").trim();
  return { file: path, line, source: shorten(source, MAX_SOURCE_LENGTH) };
}

/** `offset` counts characters of the file without its types. */
export function locateOffset(origin: CompiledFrom, offset: number): Location | undefined {
  const lines = origin.javascript.slice(0, offset).split("\n");
  const position = { line: lines.length, column: lines.at(-1)!.length };
  const map = new TraceMap(origin.map);
  const line =
    originalPositionFor(map, position).line ??
    originalPositionFor(map, { ...position, bias: LEAST_UPPER_BOUND }).line;
  return line === null ? undefined : locateLine(origin, line);
}

/** `line` and `column` are those of a stack frame, and count from 1. */
export function locateFrame(
  origin: CompiledFrom & { edits: TextEdit[] },
  line: number,
  column: number,
): Location | undefined {
  const lines = origin.javascript.split("\n");
  if (line < 1 || line > lines.length) return undefined;
  const lineStart = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  let offset = lineStart + column - 1;
  for (const { start, end, text } of origin.edits) {
    if (start >= lineStart && start < offset)
      offset = Math.max(start, offset - (text.length - (end - start)));
  }
  return locateOffset(origin, offset);
}
