import stringWidth from "string-width";
import { printable, printableLine } from "../text/printable.js";
import type { BoxOptions, TextStyle, View } from "./view.js";

/** One character as the eye sees it, which may be two columns wide. */
export interface Glyph {
  text: string;
  width: number;
  style: TextStyle;
}
export type Line = Glyph[];

const segmenter = new Intl.Segmenter();
// ASCII, arrows, box drawing and blocks: one column each, and nearly all of what a game draws.
const NARROW = /^[ -~\u00b7\u2190-\u2193\u2500-\u259f]*$/;

export function layOut(view: View, style: TextStyle = {}): Line[] {
  if (typeof view === "string") {
    const lines = printable(view).replaceAll("\t", "  ").split("\n");
    return lines.map((line) => glyphs(line, style));
  }
  if (!("kind" in view)) return view.flatMap((each) => layOut(each, style));
  if (view.kind === "styled") return layOut(view.content, { ...style, ...view.style });
  if (view.kind === "box") return layOutBox(layOut(view.content, style), view.options, style);
  const blocks = view.parts.map((part) => layOut(part, style));
  const widths = blocks.map(widest);
  const height = Math.max(0, ...blocks.map(({ length }) => length));
  return Array.from({ length: height }, (_, row) =>
    blocks.flatMap((block, at) => [
      ...spaces(at > 0 ? view.gap : 0, style),
      ...fit(block[row] ?? [], widths[at]!, "left", style),
    ]),
  );
}

export function widthOf(line: Line): number {
  return line.reduce((sum, { width }) => sum + width, 0);
}

export function widest(lines: Line[]): number {
  return lines.reduce((most, line) => Math.max(most, widthOf(line)), 0);
}

/** The longest start of a line that fits in `width` columns. */
export function clip(line: Line, width: number): Line {
  let used = 0;
  return line.filter((glyph) => (used += glyph.width) <= width);
}

function glyphs(text: string, style: TextStyle): Line {
  if (NARROW.test(text)) return Array.from(text, (each) => ({ text: each, width: 1, style }));
  const all = Array.from(segmenter.segment(text), ({ segment }) => ({
    text: segment,
    width: stringWidth(segment),
    style,
  }));
  // A mark with nothing to sit on would join the glyph before it, in another view.
  return all.filter(({ width }) => width > 0);
}

function spaces(count: number, style: TextStyle): Line {
  return glyphs(" ".repeat(Math.max(0, count)), style);
}

function fit(line: Line, width: number, align: BoxOptions["align"], style: TextStyle): Line {
  const isCut = widthOf(line) > width && width > 0;
  const kept = isCut ? [...clip(line, width - 1), ...glyphs("…", style)] : clip(line, width);
  const spare = width - widthOf(kept);
  const before = align === "right" ? spare : align === "center" ? Math.floor(spare / 2) : 0;
  return [...spaces(before, style), ...kept, ...spaces(spare - before, style)];
}

function wrapLine(line: Line, width: number): Line[] {
  const lines: Line[] = [];
  let start = 0;
  do {
    const fitting = Math.max(1, clip(line.slice(start, start + width), width).length);
    const window = line.slice(start, start + fitting + 1);
    const space = window.length > fitting ? window.findLastIndex(({ text }) => text === " ") : -1;
    lines.push(window.slice(0, space > 0 ? space : fitting));
    start += space > 0 ? space + 1 : fitting;
  } while (start < line.length);
  return lines;
}

function layOutBox(content: Line[], options: BoxOptions, style: TextStyle): Line[] {
  const { width = widest(content), align, wrap, border, title } = options;
  const lines = wrap ? content.flatMap((line) => wrapLine(line, width)) : content;
  const body = Array.from({ length: options.height ?? lines.length }, (_, row) =>
    fit(lines[row] ?? [], width, align, style),
  );
  if (!border) return body;
  const edge = (text: string): Line => glyphs(text, { ...style, dim: true });
  const label = clip(glyphs(title ? ` ${printableLine(title)} ` : "", style), width);
  return [
    [...edge("┌─"), ...label, ...edge(`${"─".repeat(width - widthOf(label))}─┐`)],
    ...body.map((line) => [...edge("│ "), ...line, ...edge(" │")]),
    edge(`└─${"─".repeat(width)}─┘`),
  ];
}
