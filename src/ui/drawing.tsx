import type { JSX } from "preact";
import type { Drawing } from "../base/failure.js";
import { printable } from "../base/text/printable.js";

/** A last line that is this much wider than all the others is a legend, which may wrap. */
const LEGEND_RATIO = 1.3;

function widthOf(lines: string[]): number {
  return lines.reduce((most, { length }) => Math.max(most, length), 1);
}

function boardOf(text: string): { lines: string[]; legend?: string } {
  const lines = printable(text).split("\n");
  const above = lines.slice(0, -1);
  const hasLegend = above.length > 1 && lines.at(-1)!.length > LEGEND_RATIO * widthOf(above);
  return hasLegend ? { lines: above, legend: lines.at(-1) } : { lines };
}

/** Fixed-width art. Where room is short its boards wrap, then its letters shrink, then it scrolls. */
export function DrawingView({ drawing }: { drawing: Drawing }): JSX.Element {
  const boards = [drawing].flat().map(boardOf);
  return (
    <div class="drawing" style={{ "--columns": widthOf(boards.flatMap(({ lines }) => lines)) }}>
      {boards.map(({ lines, legend }) => (
        <pre>
          <code>{lines.join("\n")}</code>
          {legend && <code class="legend">{`\n${legend}`}</code>}
        </pre>
      ))}
    </div>
  );
}
