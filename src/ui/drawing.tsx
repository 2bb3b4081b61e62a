import type { JSX } from "preact";
import { printable } from "../base/text/printable.js";

const DIVIDER = "  |  ";

/** Boards that stand side by side, each as its lines, so that they can wrap. */
function panelsOf(drawing: string): string[][] {
  const rows = drawing.split("\n").map((line) => `${line}  `.split(DIVIDER));
  const isEven = rows.every(({ length }) => length === rows[0]!.length);
  if (!isEven) return [drawing.split("\n")];
  return rows[0]!.map((_, panel) => rows.map((row) => row[panel]!.trimEnd()));
}

/** Fixed-width art. Where room is short its boards wrap, and then its letters shrink to fit. */
export function Drawing({ text }: { text: string }): JSX.Element {
  const panels = panelsOf(printable(text));
  const columns = panels.flat().reduce((most, { length }) => Math.max(most, length), 1);
  return (
    <div class="drawing" style={{ "--columns": columns }}>
      {panels.map((lines) => (
        <pre>
          <code>{lines.join("\n")}</code>
        </pre>
      ))}
    </div>
  );
}
