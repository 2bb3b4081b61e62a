import { setFlagsFromString } from "node:v8";

// V8 is tuned for code that runs for seconds. A load runs for milliseconds, and the next one makes
// its classes anew, which drops what was optimised. So fewer functions are optimised, and later.
const ON_EVERY_NODE = [
  // Each core has a worker already, and a load may be over before a helper thread gets its turn.
  "--no-concurrent-recompilation",
  "--no-baseline-batch-compilation",
  "--max-inlined-bytecode-size-cumulative=60",
];

const ON_NODE_20 = [
  "--interrupt-budget=200000",
  // A small function is then compiled as part of its caller, and seldom on its own.
  "--max-bytecode-size-for-early-opt=0",
  "--max-inlined-bytecode-size-small=55",
];

const ON_LATER_NODES = [
  "--invocation-count-for-maglev=2000",
  "--invocation-count-for-turbofan=30000",
];

/** Call it before the first isolate is made. A V8 that lacks one of the flags only warns. */
export function tuneCompilers(): void {
  const byVersion = process.versions.node.startsWith("20.") ? ON_NODE_20 : ON_LATER_NODES;
  for (const flag of [...ON_EVERY_NODE, ...byVersion]) setFlagsFromString(flag);
}
