import type { Failure } from "../../../base/failure.js";
import type { Declared, Setup, HarnessStep } from "../../../sandbox/guest/harness/protocol.js";
import type { HarnessLoader } from "../../../sandbox/host/roles.js";
import type { ModuleId, Modules } from "../../../source/bundle/modules.js";
import { idMaker } from "../names.js";
import { HARNESS_MODULES } from "../runner-modules.js";
import type { FileResult, TestOutcome, TestResult } from "../types.js";
import { explainProblem, locateInTests } from "./explain-problem.js";
import { LoadedTestFile, setupFor, timeFor, type StepEnding } from "./loaded-test-file.js";
import { StepRunner, type StoppedSteps } from "./step-runner.js";
import { codeBehind, Suspects } from "./suspects.js";
import type { CompiledTests, FileRunOptions } from "./types.js";

/** Runs one test file beside an entrant. Whatever the entrant does ends up in the result. */
export function runTestFile(
  entrant: HarnessLoader,
  tests: CompiledTests,
  path: string,
  options: FileRunOptions,
): FileResult {
  const stopped: StoppedSteps = new Map();
  const first = new FileRun(entrant, tests, path, options, stopped).toEnd();
  if (!first.isInexact) return first.result;
  // Now that the steps which must be stopped are known, the others can run in one load.
  return new FileRun(entrant, tests, path, options, stopped).toEnd().result;
}

/** Gives each place an id with the number of times that it has been met. */
function numberer(): (place: string[]) => string {
  const counts = new Map<string, number>();
  return (place) => {
    const name = place.join(" > ");
    return `${name} > ${counts.set(name, (counts.get(name) ?? 0) + 1).get(name)}`;
  };
}

const isWithin = (id: string, outer: string): boolean =>
  id === outer || id.startsWith(`${outer} > `);

class FileRun {
  readonly #result: FileResult = { tests: [], focused: [] };
  readonly #modules: Modules;
  readonly #setup: Setup;
  readonly #suspects: Suspects;
  readonly #idOf: (names: string[]) => string;
  readonly #steps: StepRunner;

  constructor(
    private readonly entrant: HarnessLoader,
    private readonly tests: CompiledTests,
    private readonly path: string,
    private readonly options: FileRunOptions,
    stopped: StoppedSteps,
  ) {
    this.#idOf = options.areStudentsTests ? numberer() : idMaker();
    this.#modules = new Map([...entrant.modules, ...tests.modules, ...HARNESS_MODULES]);
    this.#setup = setupFor(tests, path, this.#modules, options);
    // A student who wrote the tests is told nothing of the text of the code.
    const entries = options.areStudentsTests ? [] : (this.#setup.entries as ModuleId[]);
    const code = codeBehind(this.#modules, entries);
    this.#suspects = new Suspects(this.#modules, code, () => this.#pathsOffDisk());
    const open = (): LoadedTestFile =>
      new LoadedTestFile(entrant, this.#modules, this.#setup, options, this.#suspects);
    this.#steps = new StepRunner(open, stopped);
  }

  toEnd(): { result: FileResult; isInexact: boolean } {
    try {
      return { result: this.#runFile(), isInexact: this.#steps.isInexact };
    } finally {
      this.#steps.close();
    }
  }

  #runFile(): FileResult {
    const collected = this.#steps.load();
    const loadFailure = this.#failureIn(collected, []);
    if (loadFailure || !("report" in collected)) return { ...this.#result, loadFailure };
    const { steps = [], focused = [] } = collected.report;
    this.#result.focused = focused.map((each) => ({
      titles: each.titles,
      line: this.#lineOf(each),
    }));
    this.#runSteps(steps);
    const { soFar: suspect, hasReadSource } = this.#suspects;
    return { ...this.#result, suspect, hasReadSource };
  }

  #pathsOffDisk(): string[] {
    const { data = {}, listProject } = this.options;
    const compiled = [...this.#modules].flatMap(([id, module]) =>
      module.kind === "code" && /^(graded|student|solution|provided):/.test(id) ? module.path : [],
    );
    const all = [...compiled, ...Object.keys(this.tests.sources.files), ...(listProject?.() ?? [])];
    return all.filter((path) => !Object.hasOwn(data, path));
  }

  #runSteps(steps: HarnessStep[]): void {
    const { only, alone, stopAtFailure } = this.options;
    const names = steps.map((step) => this.#nameOf(step));
    const isWanted = (at: number): boolean =>
      steps[at]!.kind === "test" &&
      (only?.some((id) => isWithin(id, names[at]!) || isWithin(names[at]!, id)) ?? true);
    const last = only ? steps.findLastIndex((_, at) => isWanted(at)) : steps.length - 1;
    /** Set when the hooks before a group have failed. Every test before step `end` fails with them. */
    let blocked: { end: number; failure: Failure } | undefined;
    for (const [at, step] of steps.slice(0, last + 1).entries()) {
      if (blocked && at >= blocked.end) blocked = undefined;
      if (step.kind !== "test") {
        const failure = blocked
          ? undefined
          : this.#failureIn(this.#steps.run(at, names[at]!, step)[0], step.titles);
        if (failure && step.kind === "before") blocked = { end: step.end, failure };
        else if (failure) this.#result.teardownFailure ??= failure;
      } else if (isWanted(at) || !alone) {
        const results = this.#runTest(at, step, names[at]!, blocked?.failure).filter(
          ({ id }) => only?.some((outer) => isWithin(id, outer)) ?? true,
        );
        this.#result.tests.push(...results);
        for (const { id, outcome } of results)
          if ("failure" in outcome) this.options.onFailure?.(id, outcome.failure);
        if (stopAtFailure && results.some(({ outcome }) => "failure" in outcome)) return;
      }
    }
  }

  /** A step's random numbers follow from its name. */
  #nameOf(step: HarnessStep): string {
    if (this.#setup.areStudentsTests)
      return this.#idOf([step.kind === "test" ? step.stack : step.kind]);
    return step.kind === "test"
      ? this.#idOf(step.titles)
      : JSON.stringify([step.kind, step.titles]);
  }

  #runTest(
    at: number,
    step: HarnessStep & { kind: "test" },
    id: string,
    blocked?: Failure,
  ): TestResult[] {
    const { titles } = step;
    const own = { id, titles, line: this.#lineOf(step) };
    if (step.isSkipped) return [{ ...own, outcome: { kind: "skipped" } }];
    if (blocked) return [{ ...own, outcome: { kind: "failed", failure: blocked } }];
    const [ending, seconds] = this.#steps.run(at, id, step);
    const limit = Math.max(
      timeFor(step.timeoutMs, this.options) / 1000,
      this.entrant.limits.cpuSeconds,
    );
    if (seconds !== undefined) this.options.onStep?.(this.path, titles, seconds, limit);
    const subtests = ("report" in ending && ending.report.subtests) || [];
    return [
      { ...own, outcome: this.#outcomeOf(step, ending) },
      ...subtests.map((report) => ({
        id: this.#idOf([
          id,
          ...(this.#setup.areStudentsTests ? [report.stack] : report.titles.slice(titles.length)),
        ]),
        titles: report.titles,
        line: this.#lineOf(report),
        outcome: this.#outcomeOf(report, { ...ending, report }),
      })),
    ];
  }

  #outcomeOf({ titles, stack }: Declared, ending: StepEnding): TestOutcome {
    const failure = this.#failureIn(ending, titles, stack);
    if (failure) return { kind: "failed", failure };
    return { kind: "report" in ending && ending.report.isSkipped ? "skipped" : "passed" };
  }

  #lineOf({ stack }: Declared): number | undefined {
    const place = locateInTests(stack, this.tests, this.path);
    return place?.file === this.path ? place.line : undefined;
  }

  #failureIn(ending: StepEnding, titles: string[], declaredAt = ""): Failure | undefined {
    const problem = "report" in ending ? ending.report.problem : undefined;
    const failure =
      "fault" in ending
        ? ending.fault
        : problem && explainProblem(problem, { modules: this.#modules, labels: ending.labels });
    if (!failure) return undefined;
    const place =
      locateInTests(problem?.stack ?? "", this.tests, this.path) ??
      locateInTests(declaredAt, this.tests, this.path);
    const isInOwnFile =
      problem?.kind === "unloadable" &&
      Object.hasOwn(this.tests.sources.files, failure.location?.file ?? "");
    return {
      ...failure,
      suspect: this.#suspects.behind(failure),
      // A student who wrote the tests is shown no line of the code that they ran against.
      location: this.#setup.areStudentsTests && !isInOwnFile ? undefined : failure.location,
      test: place && { ...place, name: titles.join(" > ") },
      printed: ending.printed || undefined,
    };
  }
}
