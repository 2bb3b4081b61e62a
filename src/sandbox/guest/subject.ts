import { seededRandom } from "../values/random.js";
import { Word } from "../values/word.js";
import { runTicks } from "./event-loop.js";
import { BrokenRule } from "./host.js";
import type { Registry } from "./modules.js";
import type { Exports } from "./namespace.js";
import type { ExportLoad } from "./protocol.js";

export type Callable = (...args: unknown[]) => unknown;

const { keys } = Object;

export function callable(value: unknown): Callable {
  if (typeof value !== "function") throw new BrokenRule("not-callable", typeof value);
  return value as Callable;
}

/** Loads the student's file and hands over its export, through the adapter if there is one. */
export function loadSubject(
  registry: Registry,
  request: ExportLoad,
  take: (subject: unknown) => void,
): void | Promise<void> {
  const { adapter, entry } = request;
  // Ours loads first, while the built-ins are sure to be whole.
  const adapt = adapter && callable(registry.load(adapter[0])[adapter[1]]);
  const finish = ({ exports }: { exports: Exports }): void => {
    const exported = pickExport(exports, request);
    take(
      adapt ? adapt(exported, { word: (text: string) => new Word(text), seededRandom }) : exported,
    );
  };
  if (registry.mustBeAwaited(entry)) return registry.loadLater(entry).then(finish);
  finish({ exports: registry.load(entry) });
}

/** The promise settles only if the file throws: a program ends by exiting, or by falling idle. */
export async function runMain(registry: Registry, entry: string): Promise<void> {
  registry.makeMain(entry);
  if (registry.mustBeAwaited(entry)) await registry.loadLater(entry);
  else {
    registry.load(entry);
    // Node runs an ES module from a promise, so there the promises go before the ticks.
    if (!registry.isEsModule(entry)) runTicks();
  }
  await new Promise(() => {});
}

function pickExport(exports: Exports, { exportName, isOnlyExport }: ExportLoad): unknown {
  const fields = Object(exports) as Exports;
  const fallback = (fields.__esModule ? fields.default : exports) as Exports | undefined;
  const named = fields[exportName] !== undefined ? fields[exportName] : fallback?.[exportName];
  if (named !== undefined) return named;
  const isEmpty = typeof fallback !== "function" && keys(fallback ?? {}).length === 0;
  if (!isEmpty && (isOnlyExport || fallback?.name === exportName)) return fallback;
  throw new BrokenRule("no-export", keys(fields).join(", "));
}
