// What the test harness, which is built apart, gets of the runtime. No other code is handed this.
import { addTask, cancelTask, catchUncaughtInTest } from "./event-loop.js";
import { writeStacksWith } from "./globals.js";
import { askHost, BrokenRule } from "./host.js";
import type { Registry } from "./modules.js";
import { namespaceOf } from "./namespace.js";
import { notice, observeWith } from "./observer.js";
import { stopReading } from "./plain-data.js";
import { unfrozenBuiltIns } from "./seal.js";
import { notePrinter } from "./stuck-loops.js";

const tools = {
  addTask,
  cancelTask,
  catchUncaughtInTest,
  writeStacksWith,
  namespaceOf,
  notice,
  notePrinter,
  stopReading,
  observeWith,
  allowTime: (ms: number) => askHost("timeout", `${ms}`),
  tellHost: (notice: string) => askHost("notice", notice),
  unfrozenBuiltIns,
  BrokenRule,
};

export type HarnessTools = typeof tools & { registry: Registry };

export function startHarness(registry: Registry, entry: string): unknown {
  const start = registry.load(entry).start as (given: HarnessTools) => unknown;
  return start({ ...tools, registry });
}
