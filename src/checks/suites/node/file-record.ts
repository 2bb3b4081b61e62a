// What is known of one test file, over all the starts of the runner.
import type { Failure } from "../../../base/failure.js";
import { idMaker } from "../names.js";
import type { FileResult, TestOutcome } from "../types.js";
import type { Step } from "./attempt.js";
import { groupOf, isUnder, type RunEvent } from "./jailed/protocol.js";
import { MOST_REPLAYS } from "./limits.js";
import type { ProjectText } from "./project-text.js";

interface RecordedTest {
  titles: string[];
  line?: number;
  /** The student's own code declared it, so it is left out. */
  isStudents: boolean;
  outcome?: TestOutcome;
  /** No later run of the test changes its outcome. */
  isSettled: boolean;
}

function inRunOrder(a: string, b: string): number {
  const [first, second] = [a, b].map((key) => key.split(".").map(Number)) as [number[], number[]];
  const at = first.findIndex((index, depth) => index !== second[depth]);
  return at < 0 ? first.length - second.length : first[at]! - (second[at] ?? -1);
}

export class FileRecord {
  isFinished = false;
  /** A test failed after it had been kept from a core. */
  wasStarved = false;
  loadFailure: Failure | undefined;
  /** The keys of the tests and groups that had to be stopped. */
  readonly stopped: string[] = [];
  readonly #tests = new Map<string, RecordedTest>();
  readonly #focused = new Map<string, FileResult["focused"][number]>();
  #teardownFailure: Failure | undefined;
  #isWhole = false;

  constructor(readonly path: string) {}

  /** There were so many restarts that earlier tests were left out of them. */
  get isInexact(): boolean {
    return !this.#isWhole && this.stopped.length > MOST_REPLAYS;
  }

  /** Whether a test has failed that did not have to be stopped. */
  get hasOwnFailure(): boolean {
    return this.#ownFailures().length > 0;
  }

  /** The tests that have ended run again for a few restarts, as later tests may need their effects. */
  get passedOver(): string[] {
    if (this.isFinished) return [""];
    if (!this.isInexact) return this.stopped;
    const keys = [...this.#tests.keys()];
    const parents = new Set(keys.map(groupOf));
    return [
      ...this.stopped,
      ...keys.filter((key) => this.#tests.get(key)!.isSettled && !parents.has(key)),
    ];
  }

  titlesAt(key: string): string[] | undefined {
    return this.#tests.get(key)?.titles;
  }

  declare(
    { kind, key, titles, stack }: RunEvent & { kind: "test" | "focused" },
    at: ProjectText,
  ): void {
    const frames = at.framesIn(stack);
    const line = frames.find(({ file }) => file === this.path)?.line;
    const isStudents = at.isStudents(frames[0]?.file ?? "");
    if (kind === "focused") this.#focused.set(JSON.stringify([titles, line]), { titles, line });
    else if (!this.#tests.has(key))
      this.#tests.set(key, { titles, line, isStudents, isSettled: false });
  }

  /** `stack` is that of the failure, which gives the test's line. */
  end(key: string, outcome: TestOutcome, stack: string, at: ProjectText): void {
    const test = this.#tests.get(key);
    // A file that runs twice, as under two of jest's projects, must pass both times.
    if (!test || test.isSettled || (this.isFinished && outcome.kind !== "failed")) return;
    test.outcome =
      "failure" in outcome
        ? { kind: "failed", failure: this.#placed(outcome.failure, stack, at, test) }
        : outcome;
  }

  fail(phase: Step["phase"], failure: Failure, stack: string, at: ProjectText): void {
    const placed = this.#placed(failure, stack, at);
    if (phase === "after") this.#teardownFailure ??= placed;
    else if (![...this.#tests.values()].some(({ isSettled }) => isSettled))
      this.loadFailure ??= placed;
    if (phase === "load") this.giveUp(failure, at);
  }

  /** Charges a stop to what was running: a test with the tests around it, or a group. */
  blame({ phase, key }: Step, failure: Failure, stack: string, at: ProjectText): void {
    const isRepeat = this.stopped.includes(key);
    this.stopped.push(key);
    if (phase !== "test") this.fail(phase, failure, stack, at);
    for (const [each, test] of this.#tests) {
      if (test.outcome || !(isUnder(each, key) || isUnder(key, each))) continue;
      this.end(each, { kind: "failed", failure }, stack, at);
    }
    if (key === "" || isRepeat) this.giveUp(failure, at);
  }

  /** Fails whatever has no outcome yet. */
  giveUp(failure: Failure, at: ProjectText): void {
    if (this.#tests.size === 0) this.loadFailure ??= failure;
    for (const [key, { outcome }] of this.#tests)
      if (!outcome) this.end(key, { kind: "failed", failure }, "", at);
    this.isFinished = true;
  }

  settle(hasAllTests: boolean): void {
    const tests = [...this.#tests.values()];
    for (const test of tests) test.isSettled ||= test.outcome !== undefined;
    this.isFinished ||=
      hasAllTests && tests.length > 0 && tests.every(({ isSettled }) => isSettled);
  }

  /**
   * Lets another run change the failures, except for those of tests that had to be stopped. With
   * `isWhole`, that run leaves out no other test.
   */
  reopen({ isWhole = false } = {}): void {
    [this.isFinished, this.#isWhole] = [false, isWhole];
    for (const test of this.#ownFailures()) test.isSettled = false;
  }

  #ownFailures(): RecordedTest[] {
    const wasStopped = (key: string): boolean =>
      this.stopped.some((each) => each !== "" && (isUnder(key, each) || isUnder(each, key)));
    return [...this.#tests].flatMap(([key, test]) =>
      test.outcome?.kind === "failed" && !wasStopped(key) ? test : [],
    );
  }

  result(): FileResult {
    if (this.loadFailure) return { tests: [], focused: [], loadFailure: this.loadFailure };
    const idOf = idMaker();
    const keys = [...this.#tests.keys()]
      .filter((key) => !this.#tests.get(key)!.isStudents)
      .sort(inRunOrder);
    const ids = new Map<string, string>();

    const isSubtest = (key: string): boolean => this.#tests.has(groupOf(key));
    // As in the isolate, a subtest's id follows from its parent's.
    for (const key of [...keys.filter((each) => !isSubtest(each)), ...keys.filter(isSubtest)]) {
      const { titles } = this.#tests.get(key)!;
      const parent = ids.get(groupOf(key));
      ids.set(key, idOf(parent === undefined ? titles : [parent, titles.at(-1)!]));
    }
    const tests = keys.map((key) => {
      const { titles, line, outcome = { kind: "skipped" } } = this.#tests.get(key)!;
      return { id: ids.get(key)!, titles, line, outcome };
    });
    return {
      tests,
      focused: [...this.#focused.values()],
      ...(this.#teardownFailure && { teardownFailure: this.#teardownFailure }),
    };
  }

  #placed(failure: Failure, stack: string, at: ProjectText, test?: RecordedTest): Failure {
    const frames = at.framesIn(stack).filter(({ file }) => !at.isStudents(file));
    const declared = test?.line === undefined ? undefined : { file: this.path, line: test.line };
    const place = frames.find(({ file }) => file === this.path) ?? frames[0] ?? declared;
    return {
      ...failure,
      test: place && { ...at.lineOf(place.file, place.line), name: test?.titles.join(" > ") ?? "" },
    };
  }
}
