import { linesOf } from "../../../base/text/lines.js";
import { describeLines } from "../../comments/shown.js";
import type { ShownComment } from "../../comments/types.js";

/** Of a longer passage, the rest is left to the student's editor. */
const MOST_LINES_QUOTED = 8;

/** Where a comment is, in words. */
export function placeOf({ lines, earlier }: ShownComment): string {
  if (lines) return describeLines(lines);
  return earlier ? `On an earlier version of ${describeLines(earlier)}` : "On your work as a whole";
}

/** A comment under the lines that it is about. */
export function commentText(comment: ShownComment, files: Record<string, string>): string {
  const { text, lines, earlier, cost } = comment;
  const code = lines
    ? linesOf(files[lines.file] ?? "").slice(lines.from - 1, lines.to)
    : (earlier?.code ?? []);
  const { from = 1, to = 1 } = lines ?? earlier ?? {};
  const quoted = code
    .slice(0, MOST_LINES_QUOTED)
    .map((line, index) =>
      `${String(from + index).padStart(String(to).length)} | ${line}`.trimEnd(),
    );
  if (code.length > quoted.length) quoted.push("…");
  const body = [...quoted, ...text.split("\n")].map((line) => line && `  ${line}`);
  return [placeOf(comment) + (cost ? ` (${cost})` : ""), ...body].join("\n");
}
