import { beside, box, styled, type View } from "gradebox";
import type { Remark } from "./shoot.js";

const MAX_LINE = 400;

/** Breaks a line by its length alone, which bounds the work. The screen cuts what is still too wide. */
function fold(line: string, width: number): string[] {
  const letters = [...line.slice(0, MAX_LINE)];
  const pieces: string[] = [];
  do {
    const space = letters.length > width ? letters.lastIndexOf(" ", width) : -1;
    pieces.push(
      letters
        .splice(0, space > width / 2 ? space + 1 : width)
        .join("")
        .trimEnd(),
    );
  } while (letters.length > 0);
  return pieces;
}

function linesOf({ round, label, text, isNote }: Remark, width: number): View[] {
  if (isNote) return fold(text, width).map((line) => styled(line, { color: "red", bold: true }));
  const tag = `${round} ${label.slice(0, 9)}`;
  return text
    .split("\n")
    .flatMap((line) => fold(line, width - tag.length - 1))
    .map((line) => beside([styled(tag, { dim: true }), line], 1));
}

/** The latest lines up to a round, or older ones if `scrolled` is above 0. */
export function drawConsole(
  remarks: Remark[],
  round: number,
  { width, height, scrolled }: { width: number; height: number; scrolled: number },
): { view: View; scrolled: number } {
  const lines: View[] = [];
  let next = remarks.findLastIndex((remark) => remark.round <= round);
  while (next >= 0 && lines.length < height + scrolled)
    lines.unshift(...linesOf(remarks[next--]!, width));
  const start = Math.max(0, lines.length - height - scrolled);
  return {
    view: box(lines.slice(start, start + height), { width, height }),
    scrolled: Math.max(0, lines.length - height - start),
  };
}
