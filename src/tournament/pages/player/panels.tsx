// What stands around the picture: who plays, what its signs mean, and what was printed.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isolated } from "../../../base/text/isolated.js";
import { printable } from "../../../base/text/printable.js";
import type {
  ChartSeries,
  LegendEntry,
  Replay,
  ReplayExtras,
  ReplayView,
} from "../../../checks/games/replay.js";

const SEATS = ["first player", "second player"];
const SAMPLE_PIXELS = 64;
const [MOST_PRINTED_LINES, LONGEST_LINE] = [200, 400];

export function Versus(props: {
  names: string[];
  view?: ReplayView;
  chart?: Replay["chart"];
  frame?: number;
}): JSX.Element | null {
  const { names, view, chart } = props;
  if (!names.some(Boolean)) return null;
  const scores = view?.scores?.(props.frame ?? 0);
  const lineOf = (seat: number): ChartSeries | undefined =>
    chart?.series.find(({ label }) => typeof label !== "string" && label.seat === seat);
  const sides = names.flatMap((name, seat) => {
    const side = view?.sides?.[seat];
    const color = (side ?? lineOf(seat))?.color;
    if (name === "") return [];
    return (
      <span class="side">
        {color && <i style={{ background: color }} />}
        <span>
          <bdi>{name}</bdi> <small>{side ? side.label : SEATS[seat]}</small>
        </span>
        {scores && <b style={{ color }}>{scores[seat]}</b>}
      </span>
    );
  });
  return (
    <h2 class="versus">
      {sides[0]}
      {sides[1] && <small> vs </small>}
      {sides[1]}
    </h2>
  );
}

export function Notes({ notes = [] }: Pick<ReplayExtras, "notes">): JSX.Element {
  return (
    <>
      {notes.map((note) => (
        <p class="notice">{note}</p>
      ))}
    </>
  );
}

function Sample({ entry }: { entry: LegendEntry }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => entry.draw!(canvas.current!.getContext("2d")!, SAMPLE_PIXELS), []);
  return <canvas ref={canvas} width={SAMPLE_PIXELS} height={SAMPLE_PIXELS} aria-hidden="true" />;
}

export function Guide({ entries }: { entries: LegendEntry[] }): JSX.Element {
  return (
    <details class="guide" open>
      <summary>Legend</summary>
      <ul>
        {entries.map((entry) => (
          <li>
            {entry.draw && <Sample entry={entry} />}
            {entry.text}
          </li>
        ))}
      </ul>
    </details>
  );
}

/** The latest lines, up to a frame. */
export function Printed(props: {
  printed: NonNullable<ReplayExtras["printed"]>;
  frame: number;
}): JSX.Element {
  const { printed, frame } = props;
  const box = useRef<HTMLPreElement>(null);
  const latest = printed.findLastIndex((each) => each.frame <= frame);
  useLayoutEffect(() => box.current!.scrollTo(0, box.current!.scrollHeight), [latest]);
  const lines: JSX.Element[] = [];
  for (let next = latest; next >= 0 && lines.length < MOST_PRINTED_LINES; next--) {
    const { frame, label, text } = printed[next]!;
    const said = text.split("\n").slice(lines.length - MOST_PRINTED_LINES);
    const tag = `${frame} ${isolated(label)} `;
    lines.unshift(
      ...said.map((line) => (
        <div>
          <span>{tag}</span>
          {printable(line.slice(0, LONGEST_LINE))}
        </div>
      )),
    );
  }
  return (
    <section class="printed">
      <h3>Printed</h3>
      <pre ref={box} tabIndex={0}>
        {lines.length > 0 ? lines : <span>Nothing yet.</span>}
      </pre>
    </section>
  );
}
