// Runs one student's tests on the right solution and on the faulty ones.
import type { Failure } from "../../../base/failure.js";
import { deriveSeed } from "../../../base/seeds.js";
import type { Sources } from "../../../base/sources.js";
import type { HarnessLoader } from "../../../sandbox/host/roles.js";
import { bundleSubmission, type Bundle } from "../../../source/bundle/bundle.js";
import { runTestFile } from "../isolate/run-test-file.js";
import type { CompiledTests, FileRunOptions } from "../isolate/types.js";
import type { FileResult, TestResult, TestTargets } from "../types.js";
import type { FaultySolution } from "./material.js";
import type { TestSide } from "./test-side.js";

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

/** The place in the file that declares a test. One place may declare many, as `each` does. */
function siteOf({ id }: TestResult): string {
  return id.slice(0, id.lastIndexOf(" > "));
}

export class Hunt {
  readonly path: string;
  readonly setAside: SetAside[] = [];
  /** The tests that pass on the right solution, in every round. */
  sound: TestResult[] = [];
  loadFailure: Failure | undefined;
  #seeds: number[] = [];

  constructor(
    private readonly student: HarnessLoader,
    private readonly tests: CompiledTests,
    private readonly side: TestSide,
    private readonly imports: TestTargets,
  ) {
    this.path = side.path;
  }

  /** Why the file did not load with the right solution, or why each test was set aside. */
  get failures(): Failure[] {
    return this.loadFailure ? [this.loadFailure] : this.setAside.map(({ failure }) => failure);
  }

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
    if (this.sound.length === 0) return {};
    let hunters: TestResult[] | undefined;
    let first: TestResult | undefined;
    let isPlain = true;
    for (let round = 0; round < this.#seeds.length && hunters?.length !== 0; round++) {
      // All of them run, as they did on the right solution, since one may lean on another.
      const run = this.#run(entrant, round, this.sound, {
        stopAtFailure: this.#seeds.length === 1 && this.setAside.length === 0,
        // With the fault, a title may name a snapshot that nobody stored. That catches nothing.
        allowsNewSnapshots: true,
      });
      const failed = failedIn(run).filter((test) => !this.#hasMovedFromAside(test));
      // The test file loads with the right solution, so a failure to load counts as catching the fault.
      if (run.loadFailure) hunters ??= this.sound;
      else hunters = hunters?.filter(({ id }) => failed.some((test) => test.id === id)) ?? failed;
      const causes = failed.map(({ outcome }) => outcome.failure.cause?.kind);
      if (run.loadFailure || causes.includes("overran") || causes.includes("endless-loop"))
        isPlain = false;
      first ??= hunters[0];
    }
    const [by] = hunters!;
    return by
      ? { by: this.#onRight(by), isPlain }
      : { onlySometimes: first && this.#onRight(first) };
  }

  /** The test with the titles that it has on the right solution, or else the first at its site. */
  #onRight(test: TestResult): TestResult {
    const beside = this.sound.filter((each) => siteOf(each) === siteOf(test));
    return beside.find(({ id }) => id === test.id) ?? beside[0] ?? test;
  }

  /** Where results make the rows of a table, a test that was set aside can take a sound one's number. */
  #hasMovedFromAside(test: TestResult): boolean {
    const isLike = (other: TestResult): boolean => other.titles.join() === test.titles.join();
    const isAside = ({ test: other }: SetAside): boolean =>
      siteOf(other) === siteOf(test) && isLike(other);
    return this.setAside.some(isAside) && !isLike(this.#onRight(test));
  }

  /** A site at which no test was set aside runs all that it declares, which may be more with a fault. */
  #run(
    entrant: HarnessLoader,
    round: number,
    tests: TestResult[] | undefined,
    more: Pick<FileRunOptions, "stopAtFailure" | "allowsNewSnapshots"> = {},
  ): FileResult {
    const aside = this.setAside.map(({ test }) => test);
    const [ids, sites] = [new Set(aside.map(({ id }) => id)), new Set(aside.map(siteOf))];
    const only = tests?.map((test) => (sites.has(siteOf(test)) ? test.id : siteOf(test)));
    const choice = { only: only && [...new Set(only)], alone: true, data: this.side.data };
    const options = { ...choice, ...more, seed: this.#seeds[round]!, areStudentsTests: true };
    const run = runTestFile(entrant, this.tests, this.path, options);
    return { ...run, tests: run.tests.filter(({ id }) => !ids.has(id)) };
  }
}
