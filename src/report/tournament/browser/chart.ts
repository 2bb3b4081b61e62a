import type { ChartSeries, Replay } from "../../../games/replay.js";
import { element, svgElement } from "./dom.js";

/** The plot is a square of this side, stretched to fit. */
const SIDE = 1000;

function labelOf({ label }: ChartSeries, names: string[]): string {
  return typeof label === "string" ? label : (names[label.seat] ?? `Player ${label.seat + 1}`);
}

function lineOf(series: ChartSeries, least: number, most: number): SVGElement {
  const points = series.values.map((value, index) => {
    const x = (SIDE * index) / Math.max(1, series.values.length - 1);
    return `${x},${(SIDE * (most - value)) / (most - least || 1)}`;
  });
  return svgElement("polyline", {
    points: points.join(" "),
    stroke: series.color,
    "stroke-width": typeof series.label === "string" ? 1.5 : 3,
  });
}

/**
 * Draws the chart, and returns a function that moves it to a share of the way through the game.
 * What is still to come is dimmed.
 */
export function drawChart(
  figure: HTMLElement,
  { title, series }: NonNullable<Replay["chart"]>,
  names: string[],
  seek: (share: number) => void,
): (share: number) => void {
  const values = series.flatMap((each) => each.values);
  const least = values.reduce((a, b) => Math.min(a, b), 0);
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  const svg = svgElement("svg", { viewBox: `0 0 ${SIDE} ${SIDE}`, preserveAspectRatio: "none" });
  svg.append(...series.map((each) => lineOf(each, least, most)));

  const future = element("div", "future");
  const plot = element("div", "plot", svg, future);
  plot.onpointerdown = plot.onpointermove = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    if (event.buttons === 1) seek((event.clientX - left) / width);
  };
  const scale = [most, least].map((value) => element("span", "", value.toLocaleString("en-US")));

  const readings = series.map(() => element("b", ""));
  const legend = series.map((each, index) => {
    const swatch = element("i", "");
    swatch.style.background = each.color;
    const kind = typeof each.label === "string" ? "" : "seated";
    return element("li", kind, swatch, element("bdi", "", labelOf(each, names)), readings[index]!);
  });
  figure.replaceChildren(
    element("figcaption", "", title),
    element("div", "graph", element("div", "scale", ...scale), plot),
    element("ul", "legend", ...legend),
  );

  return (share) => {
    future.style.left = `${100 * share}%`;
    series.forEach(({ values }, index) => {
      const value = values[Math.round(share * (values.length - 1))];
      readings[index]!.textContent = value?.toLocaleString("en-US") ?? "";
    });
  };
}
