import { elapsedTime, startTime as timeOrigin, withMissing } from "gradebox:runtime";
import { USE_NOW } from "../../../../base/node/missing.js";
import { load } from "../lazy.js";

interface Entry {
  name: string;
  entryType: "mark" | "measure";
  startTime: number;
  duration: number;
  detail: unknown;
}

let entries: Entry[] = [];

function record(entry: Entry): Entry {
  entries.push(entry);
  return entry;
}

function timeOf(mark: string | number): number {
  if (typeof mark === "number") return mark;
  const entry = entries.findLast(({ name, entryType }) => name === mark && entryType === "mark");
  if (entry) return entry.startTime;
  const { DOMException } = load("node:internal/events");
  throw new DOMException(`The "${mark}" performance mark has not been set`, "SyntaxError");
}

function measure(name: string, from?: string | PerformanceMeasureOptions, to?: string): Entry {
  const {
    start,
    end = to,
    duration,
    detail = null,
  } = typeof from === "object" ? from : { start: from };
  const hasLength = duration !== undefined;
  const startTime =
    start !== undefined ? timeOf(start) : hasLength ? timeOf(end ?? 0) - duration : 0;
  const endTime =
    end !== undefined ? timeOf(end) : hasLength ? startTime + duration : elapsedTime();
  return record({ name, entryType: "measure", startTime, duration: endTime - startTime, detail });
}

function select(name?: string, type?: string): Entry[] {
  return entries
    .filter((entry) => entry.name === (name ?? entry.name))
    .filter((entry) => entry.entryType === (type ?? entry.entryType))
    .sort((a, b) => a.startTime - b.startTime);
}

function clear(name: string | undefined, type: string): void {
  const cleared = new Set(select(name, type));
  entries = entries.filter((entry) => !cleared.has(entry));
}

const performance = {
  timeOrigin,
  now: () => elapsedTime(),
  mark: (name: string, { startTime = elapsedTime(), detail = null }: PerformanceMarkOptions = {}) =>
    record({ name, entryType: "mark", startTime, duration: 0, detail }),
  measure,
  getEntries: () => select(),
  getEntriesByName: select,
  getEntriesByType: (type: string) => select(undefined, type),
  clearMarks: (name?: string) => clear(name, "mark"),
  clearMeasures: (name?: string) => clear(name, "measure"),
};
withMissing("performance", performance, { [USE_NOW]: "timerify eventLoopUtilization" });

export default withMissing(
  "perf_hooks",
  { performance },
  {
    [USE_NOW]:
      "Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver " +
      "PerformanceObserverEntryList PerformanceResourceTiming monitorEventLoopDelay " +
      "eventLoopUtilization timerify createHistogram constants",
  },
);
