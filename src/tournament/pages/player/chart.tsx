import type { JSX, TargetedPointerEvent } from "preact";
import { useMemo } from "preact/hooks";
import type { ChartSeries, Replay } from "../../../checks/games/replay.js";

/** The plot is a square of this side, stretched to fit. */
const SIDE = 1000;

function labelOf({ label }: ChartSeries, names: string[]): string {
  return typeof label === "string" ? label : (names[label.seat] ?? `Player ${label.seat + 1}`);
}

function plotOf(series: ChartSeries[]): { scale: number[]; svg: JSX.Element } {
  const all = series.flatMap(({ values }) => values);
  const least = all.reduce((a, b) => Math.min(a, b), 0);
  const most = all.reduce((a, b) => Math.max(a, b), 0);
  const lines = series.map(({ values, color, label }) => {
    const points = values.map((value, index) => {
      const x = (SIDE * index) / Math.max(1, values.length - 1);
      return `${x},${(SIDE * (most - value)) / (most - least || 1)}`;
    });
    const width = typeof label === "string" ? 1.5 : 3;
    return <polyline points={points.join(" ")} stroke={color} stroke-width={width} />;
  });
  const svg = (
    <svg viewBox={`0 0 ${SIDE} ${SIDE}`} preserveAspectRatio="none">
      {lines}
    </svg>
  );
  return { scale: [most, least], svg };
}

/** The chart at a share of the way through the game. What is still to come is dimmed. */
export function Chart(props: {
  chart: NonNullable<Replay["chart"]>;
  names: string[];
  share: number;
  onSeek: (share: number) => void;
}): JSX.Element {
  const { chart, names, share } = props;
  const { scale, svg } = useMemo(() => plotOf(chart.series), [chart]);
  const seek = (event: TargetedPointerEvent<HTMLElement>): void => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    if (event.buttons === 1) props.onSeek((event.clientX - left) / width);
  };
  return (
    <figure class="chart">
      <figcaption>{chart.title}</figcaption>
      <div class="graph">
        <div class="scale">
          {scale.map((value) => (
            <span>{value.toLocaleString("en-US")}</span>
          ))}
        </div>
        <div class="plot" onPointerDown={seek} onPointerMove={seek}>
          {svg}
          <div class="future" style={{ left: `${100 * share}%` }} />
        </div>
      </div>
      <ul class="legend">
        {chart.series.map((each) => (
          <li class={typeof each.label === "string" ? "" : "seated"}>
            <i style={{ background: each.color }} />
            <bdi>{labelOf(each, names)}</bdi>
            <b>
              {each.values[Math.round(share * (each.values.length - 1))]?.toLocaleString("en-US")}
            </b>
          </li>
        ))}
      </ul>
    </figure>
  );
}
