import type { Failure } from "../../../base/failure.js";
import type { Setup, HarnessStep } from "../../../sandbox/guest/harness/protocol.js";
import type { HarnessLoader } from "../../../sandbox/host/roles.js";
import { moduleId, type ModuleId, type Modules } from "../../../source/bundle/modules.js";
import { idMaker } from "../names.js";
import { HARNESS_MODULES } from "../runner-modules.js";
import type { FileResult, TestOutcome, TestResult } from "../types.js";
import { explainProblem, locateInTests } from "./explain-problem.js";
import {
  hasFailed,
  LoadedTestFile,
  setupFor,
  timeFor,
  type StepEnding,
} from "./loaded-test-file.js";
import { StepRunner, type StoppedSteps } from "./step-runner.js";
import { codeBehind, Suspects } from "./suspects.js";
import { TestLoader } from "./test-loader.js";
import type { CompiledTests, FileRunOptions } from "./types.js";

/** Runs one test file beside an entrant. Whatever the entrant does ends up in the result. */
export function runTestFile(
  entrant: HarnessLoader,
  tests: CompiledTests,
  path: string,
  options: FileRunOptions,
): FileResult {
  return runTestFiles(entrant, tests, [path], options).get(path)!;
}

/** The same for several files, which must be among those that the runner loads together. */
export function runTestFiles(
  entrant: HarnessLoader,
  tests: CompiledTests,
  paths: string[],
  options: FileRunOptions,
): Map<string, FileResult> {
  const stopped: StoppedSteps = new Map();
  const loader = new TestLoader(tests.sources, paths);
  const run = (): Ended => new FileRun(entrant, tests, paths, options, loader, stopped).toEnd();
  const first = run();
  // Now that the steps which must be stopped are known, the others can run in one load.
  return (first.isInexact ? run() : first).results;
}

type FileStep = HarnessStep & { file: string };
/** A test, a group or a whole file. */
type Place = Pick<FileStep, "file" | "titles"> & { stack?: string };

interface Ended {
  results: Map<string, FileResult>;
  isInexact: boolean;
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
  readonly #results = new Map<string, FileResult>();
  readonly #idMakers = new Map<string, (names: string[]) => string>();
  readonly #modules: Modules;
  readonly #setup: Setup;
  readonly #suspects: Suspects;
  readonly #steps: StepRunner;

  constructor(
    private readonly entrant: HarnessLoader,
    private readonly tests: CompiledTests,
    private readonly paths: string[],
    private readonly options: FileRunOptions,
    private readonly loader: TestLoader,
    stopped: StoppedSteps,
  ) {
    for (const path of paths) {
      this.#results.set(path, { tests: [], focused: [] });
      this.#idMakers.set(path, options.areStudentsTests ? numberer() : idMaker());
    }
    this.#modules = new Map([...entrant.modules, ...tests.modules, ...HARNESS_MODULES]);
    this.#setup = setupFor(tests, paths[0]!, this.#modules, options);
    const { setup = [], together = [] } = tests.sources;
    const helpers = [...setup, ...together.filter((path) => !this.#results.has(path))];
    // A student who wrote the tests is told nothing of the text of the code.
    const entriesOf = (path: string): ModuleId[] =>
      options.areStudentsTests ? [] : [...helpers, path].map((each) => moduleId("test", each));
    this.#suspects = new Suspects(
      this.#modules,
      (path) => codeBehind(this.#modules, entriesOf(path)),
      () => this.#pathsOffDisk(),
    );
    const open = (): LoadedTestFile =>
      new LoadedTestFile(entrant, this.#modules, paths[0]!, this.#setup, options, this.#suspects);
    this.#steps = new StepRunner(() => loader.load(open), stopped);
  }

  toEnd(): Ended {
    try {
      this.#runFiles();
      return { results: this.#results, isInexact: this.#steps.isInexact };
    } finally {
      this.#steps.close();
    }
  }

  #runFiles(): void {
    const collected = this.#steps.load();
    for (const [path, result] of this.#results) {
      const own = this.loader.endings.get(path);
      const ending = own && (hasFailed(own) || !hasFailed(collected)) ? own : collected;
      const loadFailure = this.#failureIn(ending, { file: path, titles: [] });
      if (loadFailure) result.loadFailure = loadFailure;
      else if ("report" in ending)
        for (const { titles, stack } of ending.report.focused ?? [])
          result.focused.push({ titles, line: this.#lineOf(stack, path) });
    }
    if ("fault" in collected || collected.report.problem) return;
    // The root's hooks belong to no file, and count as the first one's.
    const fileOf = ({ file = "" }: HarnessStep): string =>
      this.#results.has(file) ? file : this.paths[0]!;
    this.#runSteps((collected.report.steps ?? []).map((step) => ({ ...step, file: fileOf(step) })));
    for (const [path, result] of this.#results) {
      result.suspect = this.#suspects.soFar(path);
      result.hasReadSource = this.#suspects.hasReadSource;
    }
  }

  #pathsOffDisk(): string[] {
    const { data = {}, listProject } = this.options;
    const compiled = [...this.#modules].flatMap(([id, module]) =>
      module.kind === "code" && /^(graded|student|solution|provided):/.test(id) ? module.path : [],
    );
    const all = [...compiled, ...Object.keys(this.tests.sources.files), ...(listProject?.() ?? [])];
    return all.filter((path) => !Object.hasOwn(data, path));
  }

  #runSteps(steps: FileStep[]): void {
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
      const result = this.#results.get(step.file)!;
      if (step.kind !== "test") {
        const failure = blocked
          ? undefined
          : this.#failureIn(this.#steps.run(at, names[at]!, step)[0], step);
        if (failure && step.kind === "before") blocked = { end: step.end, failure };
        else if (failure) result.teardownFailure ??= failure;
      } else if (isWanted(at) || !alone) {
        const results = this.#runTest(at, step, names[at]!, blocked?.failure).filter(
          ({ id }) => only?.some((outer) => isWithin(id, outer)) ?? true,
        );
        result.tests.push(...results);
        for (const { id, outcome } of results)
          if ("failure" in outcome) this.options.onFailure?.(step.file, id, outcome.failure);
        if (stopAtFailure && results.some(({ outcome }) => "failure" in outcome)) return;
      }
    }
  }

  /** A step's random numbers follow from its name. */
  #nameOf(step: FileStep): string {
    const idOf = this.#idMakers.get(step.file)!;
    if (this.#setup.areStudentsTests) return idOf([step.kind === "test" ? step.stack : step.kind]);
    return step.kind === "test" ? idOf(step.titles) : JSON.stringify([step.kind, step.titles]);
  }

  #runTest(
    at: number,
    step: FileStep & { kind: "test" },
    id: string,
    blocked?: Failure,
  ): TestResult[] {
    const { titles, file } = step;
    const own = { id, titles, line: this.#lineOf(step.stack, file) };
    if (step.isSkipped) return [{ ...own, outcome: { kind: "skipped" } }];
    if (blocked) return [{ ...own, outcome: { kind: "failed", failure: blocked } }];
    const [ending, seconds] = this.#steps.run(at, id, step);
    const limit = Math.max(
      timeFor(step.timeoutMs, this.options) / 1000,
      this.entrant.limits.cpuSeconds,
    );
    if (seconds !== undefined) this.options.onStep?.(file, titles, seconds, limit);
    const subtests = ("report" in ending && ending.report.subtests) || [];
    return [
      { ...own, outcome: this.#outcomeOf(step, ending) },
      ...subtests.map((report) => ({
        id: this.#idMakers.get(file)!([
          id,
          ...(this.#setup.areStudentsTests ? [report.stack] : report.titles.slice(titles.length)),
        ]),
        titles: report.titles,
        line: this.#lineOf(report.stack, file),
        outcome: this.#outcomeOf({ ...report, file }, { ...ending, report }),
      })),
    ];
  }

  #outcomeOf(test: Place, ending: StepEnding): TestOutcome {
    const failure = this.#failureIn(ending, test);
    if (failure) return { kind: "failed", failure };
    return { kind: "report" in ending && ending.report.isSkipped ? "skipped" : "passed" };
  }

  #lineOf(stack: string, file: string): number | undefined {
    const place = locateInTests(stack, this.tests, file);
    return place?.file === file ? place.line : undefined;
  }

  #failureIn(ending: StepEnding, { file, titles, stack = "" }: Place): Failure | undefined {
    const problem = "report" in ending ? ending.report.problem : undefined;
    const failure =
      "fault" in ending
        ? ending.fault
        : problem && explainProblem(problem, { modules: this.#modules, labels: ending.labels });
    if (!failure) return undefined;
    const place =
      locateInTests(problem?.stack ?? "", this.tests, file) ??
      locateInTests(stack, this.tests, file);
    const isInOwnFile =
      problem?.kind === "unloadable" &&
      Object.hasOwn(this.tests.sources.files, failure.location?.file ?? "");
    return {
      ...failure,
      suspect: this.#suspects.behind(failure, file),
      // A student who wrote the tests is shown no line of the code that they ran against.
      location: this.#setup.areStudentsTests && !isInOwnFile ? undefined : failure.location,
      test: place && { ...place, name: titles.join(" > ") },
      printed: ending.printed || undefined,
    };
  }
}
