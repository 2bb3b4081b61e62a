import fc from "fast-check";
import { generatedOnce, keyOf, shrinkWith, type Cases } from "./cases.js";

export interface MethodCall {
  object: number;
  method: string;
  args: unknown[];
}

/** Calls on several objects. Each is built at its first call, so building is interleaved too. */
export interface Sequence {
  created: unknown[][];
  steps: MethodCall[];
}

export interface SequenceShape {
  objects: number;
  length: number;
  runs: number;
  create: fc.Arbitrary<unknown>[];
  methods: Map<string, { given: fc.Arbitrary<unknown>[]; weight: number }>;
}

type Fails = (sequence: Sequence) => boolean;

/** Further draws of constructor arguments, among which the last run looks for different ones. */
const SPARE_DRAWS = 60;

const differentFirst = (drawn: unknown[][]): unknown[][] => [
  ...new Map(drawn.map((args) => [keyOf(args), args])).values(),
  ...drawn,
];

/**
 * Lengths grow from run to run. The last run always has the full length, and its objects are made
 * differently, since equal ones would hide a field that they share.
 */
export function sequenceCases(shape: SequenceShape): Cases<Sequence> {
  const { objects, length, runs, create, methods } = shape;
  if (methods.size === 0) throw new Error(`"calls" names no method.`);
  if (![objects, length, runs].every((count) => Number.isInteger(count) && count >= 1)) {
    throw new Error(`"objects", "length" and "runs" must each be 1 or more.`);
  }
  const object = fc.noBias(fc.nat(objects - 1));
  const step = fc.oneof(
    ...[...methods].map(([method, { given, weight }]) => ({
      weight,
      arbitrary: fc
        .tuple(object, fc.tuple(...given))
        .map(([at, args]) => ({ object: at, method, args })),
    })),
  );
  return generatedOnce((seed) => {
    const lengths = Array.from({ length: runs }, (_, run) =>
      Math.ceil(length * ((run + 1) / runs) ** 2),
    );
    const steps = fc.sample(step, { seed, numRuns: lengths.reduce((sum, each) => sum + each) });
    const numRuns = runs * objects + (objects > 1 ? SPARE_DRAWS : 0);
    const created = fc.sample(fc.tuple(...create), { seed: seed + 1, numRuns });
    created.push(...differentFirst(created.splice((runs - 1) * objects)));
    return lengths.map((count) => {
      const input = { created: created.splice(0, objects), steps: steps.splice(0, count) };
      return { input, shrink: (fails) => shrinkSequence(input, shape, fails) };
    });
  });
}

/** fast-check's own search drops steps from the front, one at a time, which takes far more tries. */
function shrinkSequence(failing: Sequence, shape: SequenceShape, fails: Fails): Sequence {
  let best = failing;
  const keep = (change: Partial<Sequence>): boolean => {
    const candidate = { ...best, ...change };
    const isBetter =
      candidate.steps.length > 0 && keyOf(candidate) !== keyOf(best) && fails(candidate);
    if (isBetter) best = candidate;
    return isBetter;
  };
  const keepOnly = (test: (step: MethodCall, index: number) => boolean): boolean =>
    keep({ steps: best.steps.filter(test) });

  function dropSteps(): void {
    // Whatever follows the failure can go, and halving finds where that is.
    for (let passes = 0; best.steps.length - passes > 1;) {
      const middle = (passes + best.steps.length) >> 1;
      if (!keepOnly((_, index) => index < middle)) passes = middle;
    }
    for (const name of shape.methods.keys()) keepOnly(({ method }) => method !== name);
    for (const id of best.created.keys()) keepOnly(({ object }) => object !== id);
    for (let size = best.steps.length >> 1; size >= 1; size = size > 4 ? size >> 1 : size - 1) {
      for (let start = 0; start < best.steps.length - 1;) {
        if (!keepOnly((_, index) => index < start || index >= start + size)) start += size;
      }
    }
  }

  const shrinkArguments = (
    given: fc.Arbitrary<unknown>[],
    args: unknown[],
    test: (args: unknown[]) => boolean,
  ): unknown[] =>
    shrinkWith(fc.tuple(...given), { examples: [[args]] }, (each) => each === args || test(each)) ??
    args;

  dropSteps();
  const before = keyOf(best.created);
  for (const id of new Set(best.steps.map(({ object }) => object))) {
    shrinkArguments(shape.create, best.created[id]!, (args) =>
      keep({ created: best.created.with(id, args) }),
    );
  }
  if (keyOf(best.created) !== before) dropSteps();
  for (const [name, { given }] of shape.methods) {
    const [first] = best.steps.filter(({ method }) => method === name);
    if (!first || given.length === 0) continue;
    // Most faults don't depend on the arguments, and then one try simplifies them all.
    const args = shrinkArguments(given, first.args, () => true);
    if (
      keep({ steps: best.steps.map((step) => (step.method === name ? { ...step, args } : step)) })
    )
      continue;
    for (const [index, step] of best.steps.entries()) {
      if (step.method !== name) continue;
      shrinkArguments(given, step.args, (each) =>
        keep({ steps: best.steps.with(index, { ...step, args: each }) }),
      );
    }
  }
  return best;
}
