import fc from "fast-check";
import { encode } from "../../sandbox/values/encode.js";
import { liveOf } from "../../sandbox/values/live.js";

/** One arbitrary for each argument. */
export type Given<Args extends readonly unknown[]> = {
  [Index in keyof Args]: fc.Arbitrary<Args[Index]>;
};

export interface Case<Input> {
  input: Input;
  /** Searches for the smallest input that `fails`. */
  shrink(fails: (input: Input) => boolean): Input;
}

/** The inputs of a check, which depend on the seed alone. */
export type Cases<Input> = (seed: number) => Case<Input>[];

function keyOfCallable(value: object): string | undefined {
  const text = liveOf(value)?.noun ?? (typeof value === "function" ? String(value) : undefined);
  return text === undefined ? undefined : JSON.stringify(text);
}

export function keyOf(input: unknown): string {
  return encode(input, { special: keyOfCallable });
}

/** Every student meets the same inputs, so they are generated once. */
export function generatedOnce<Input>(generate: Cases<Input>): Cases<Input> {
  let last: { seed: number; cases: Case<Input>[] } | undefined;
  return (seed) => (last?.seed === seed ? last : (last = { seed, cases: generate(seed) })).cases;
}

export function fixedCases<Input>(inputs: Input[]): Cases<Input> {
  return () => inputs.map((input) => ({ input, shrink: () => input }));
}

/** Runs fast-check's search from the value that `start` points to, which is known to fail. */
export function shrinkWith<Input>(
  arbitrary: fc.Arbitrary<Input>,
  start: fc.Parameters<[Input]>,
  fails: (input: Input) => boolean,
): Input | undefined {
  // fast-check would count any throw as one more failing input, and so hide a fault of our own.
  const thrown: unknown[] = [];
  const passes = (input: Input): boolean => {
    try {
      return thrown.length > 0 || !fails(input);
    } catch (error) {
      return thrown.push(error) > 0;
    }
  };
  const { counterexample } = fc.check(fc.property(arbitrary, passes), { ...start, numRuns: 1 });
  if (thrown.length > 0) throw thrown[0];
  return counterexample?.[0];
}

const DEFAULT_RUNS = 100;
const MAX_SHRINK_TRIES = 400;
/** Only code far slower than the limits intend can reach this, and it then gets a larger example. */
const MAX_SHRINK_CPU_SECONDS = 10;

/**
 * Shrinks a case that `first` came of, and gives the smallest miss with its input. It gives up at a
 * miss that `isFinal`, such as an endless loop, and `isComplete` is then false.
 */
export function shrinkMiss<Input, Miss>(
  { shrink }: Case<Input>,
  first: Miss,
  attempt: (input: Input) => Miss | undefined,
  isFinal: (miss: Miss) => boolean,
): { miss: Miss; input: Input; isComplete: boolean } {
  const started = process.cpuUsage();
  let smallest = first;
  let triesLeft = isFinal(first) ? 0 : MAX_SHRINK_TRIES;
  const input = shrink((smaller) => {
    if (triesLeft-- <= 0 || process.cpuUsage(started).user > MAX_SHRINK_CPU_SECONDS * 1e6)
      return false;
    const miss = attempt(smaller);
    if (miss && isFinal(miss)) triesLeft = 0;
    else if (miss) smallest = miss;
    return miss === smallest;
  });
  return { miss: smallest, input, isComplete: triesLeft > 0 };
}

/** `examples`, then `runs` generated inputs. Small ones come first, as a hang cannot be shrunk. */
export function generatedCases<Args extends unknown[]>(
  options: { given: Given<Args>; runs?: number; examples?: Args[] },
  usualRuns = DEFAULT_RUNS,
): Cases<Args> {
  const { given, runs = usualRuns, examples = [] } = options;
  if (!Array.isArray(given) || !given.every((each) => each instanceof fc.Arbitrary)) {
    throw new Error(`"given" must be a list with one fast-check arbitrary for each argument.`);
  }
  if (!Number.isInteger(runs) || runs < 1) throw new Error(`"runs" must be 1 or more.`);
  const arbitrary = fc.tuple(...given) as unknown as fc.Arbitrary<Args>;
  const caseOf = (input: Args, start: fc.Parameters<[Args]>): Case<Args> => ({
    input,
    shrink: (fails) => shrinkWith(arbitrary, start, fails) ?? input,
  });
  return generatedOnce((seed) => {
    const generated = fc
      .sample(arbitrary, { seed, numRuns: runs })
      .map((input, index) => ({ size: keyOf(input).length, input, index }))
      .sort((a, b) => a.size - b.size);
    return [
      ...examples.map((input) => caseOf(input, { seed, examples: [[input]] })),
      ...generated.map(({ input, index }) => caseOf(input, { seed, path: String(index) })),
    ];
  });
}
