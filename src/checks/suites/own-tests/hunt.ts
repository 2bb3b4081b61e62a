// Runs one student's tests on the right solution and on the faulty ones.
import type { Failure } from "../../../base/failure.js";
import { deriveSeed } from "../../../base/seeds.js";
import type { Sources } from "../../../base/sources.js";
import type { HarnessLoader } from "../../../sandbox/host/roles.js";
import { bundleSubmission, type Bundle } from "../../../source/bundle/bundle.js";
import { runTestFile } from "../isolate/run-test-file.js";
import type { CompiledTests } from "../isolate/types.js";
import type { FileResult, TestResult, TestTargets } from "../types.js";
import type { FaultySolution } from "./material.js";

/** Random code is run on this many seeds, so a test that tosses a coin earns 1 time in 65,536. */
const RANDOM_ROUNDS = 8;
/** Setting a test aside can break one that leant on it, and so on. */
const MOST_SIFTINGS = 4;
/** The right solution gets this share of the time, so that no test near the limit fails by luck. */
const SHARE_OF_TIME = 1 / 2;
const RANDOMNESS = /random/i;

export interface SetAside {
  test: TestResult;
  failure: Failure;
  /** It passed in some runs. */
  isFlaky: boolean;
}

export interface Catch {
  /** A test that fails on the fault in every round. */
  by?: TestResult;
  /** The faulty code loaded, and kept within the limits on time and memory. */
  isPlain?: boolean;
  /** Where there is no such test, one that failed on the fault in the first round. */
  onlySometimes?: TestResult;
}

const bundles = new WeakMap<Sources, Bundle>();

/** Bundles a right or faulty solution as the instructor's code, so that no failure shows its lines. */
export async function bundleSecret(sources: Sources, imports: TestTargets): Promise<Bundle> {
  const wanted = { ...imports.wanted, files: Object.keys(sources.entries) };
  const options = { wanted, packages: imports.packages, owner: "solution" } as const;
  if (!bundles.has(sources)) bundles.set(sources, await bundleSubmission(sources, options));
  return bundles.get(sources)!;
}

function failedIn({ tests }: FileResult): (TestResult & { outcome: { failure: Failure } })[] {
  return tests.filter((test): test is never => "failure" in test.outcome);
}

export class Hunt {
  readonly setAside: SetAside[] = [];
  /** The tests that pass on the right solution, in every round. */
  sound: TestResult[] = [];
  loadFailure: Failure | undefined;
  #seeds: number[] = [];

  constructor(
    private readonly student: HarnessLoader,
    private readonly tests: CompiledTests,
    readonly path: string,
    private readonly imports: TestTargets,
  ) {}

  /** Sets aside tests until those that are left pass together on the right solution. */
  async sift(right: Sources, faults: FaultySolution[], seed: number): Promise<void> {
    const code = [this.tests.sources, right, ...faults.map(({ sources }) => sources)];
    const isRandom = code.some(({ files }) => RANDOMNESS.test(Object.values(files).join()));
    const rounds = Array.from({ length: isRandom ? RANDOM_ROUNDS : 1 }, (_, round) => round);
    this.#seeds = rounds.map((round) => deriveSeed(seed, "round", round));
    const bundle = await bundleSecret(right, this.imports);
    const entrant = this.student.withBundle("right", bundle, SHARE_OF_TIME);
    let kept: TestResult[] | undefined;
    for (let sifting = 0; sifting < MOST_SIFTINGS; sifting++) {
      const before = this.setAside.length;
      for (const round of rounds) {
        const run = this.#run(entrant, round, kept);
        if (run.loadFailure) return void (this.loadFailure = run.loadFailure);
        for (const test of failedIn(run))
          this.setAside.push({ test, failure: test.outcome.failure, isFlaky: round > 0 });
        kept = run.tests.filter(({ outcome }) => outcome.kind === "passed");
        if (kept.length === 0) return;
      }
      if (this.setAside.length === before) return void (this.sound = kept!);
    }
  }

  async tryOn({ id, sources }: FaultySolution): Promise<Catch> {
    const entrant = this.student.withBundle(id, await bundleSecret(sources, this.imports));
    let hunters = this.sound;
    let first: TestResult | undefined;
    let isPlain = true;
    for (let round = 0; round < this.#seeds.length && hunters.length > 0; round++) {
      // All of them run, as they did on the right solution, since one may lean on another.
      const run = this.#run(entrant, round, this.sound, this.#seeds.length === 1);
      const failed = new Set(failedIn(run).map((test) => test.id));
      // The test file loads with the right solution, so a failure to load counts as catching the fault.
      if (!run.loadFailure) hunters = hunters.filter((test) => failed.has(test.id));
      const causes = failedIn(run).map(({ outcome }) => outcome.failure.cause?.kind);
      if (run.loadFailure || causes.includes("overran")) isPlain = false;
      first ??= hunters[0];
    }
    return hunters.length > 0 ? { by: hunters[0], isPlain } : { onlySometimes: first };
  }

  #run(
    entrant: HarnessLoader,
    round: number,
    tests: TestResult[] | undefined,
    stopAtFailure = false,
  ): FileResult {
    const choice = { only: tests?.map(({ id }) => id), alone: true, stopAtFailure };
    const options = { ...choice, seed: this.#seeds[round]!, untrusted: true };
    return runTestFile(entrant, this.tests, this.path, options);
  }
}
