// One submission's test files under the project's own runner.
import { join } from "node:path";
import { isScriptFile } from "../../base/file-kinds.js";
import { hashOf } from "../../base/hash.js";
import { buildId } from "../../base/installation.js";
import { fileNameOf } from "../../base/module-paths.js";
import type { Hold } from "../../base/results.js";
import type { Sources } from "../../base/sources.js";
import type { CheckContext } from "../../checks/judges/check.js";
import type { SuiteMaterial } from "../../checks/suites/material.js";
import type { LaidProject, NodeEngine, RunListener } from "../../checks/suites/node/types.js";
import type { RunnerFileResult, StoredRuns, StuckTests } from "../../checks/suites/types.js";
import { OverrunCount } from "../../sandbox/host/overruns.js";
import { missingFileFailure } from "../../source/bundle/unloadable.js";
import type { Pack } from "../assignment/types.js";
import type { ChecksOutput } from "../submission/run-checks.js";
import { instructorsContents, isFinished, studentsContents } from "./layout.js";
import { importedPackages, packagesIn, refusedNote } from "./packages.js";
import { hashesOfRuns, runsAsOne } from "./run-hashes.js";

type ResultsByFile = Map<string, RunnerFileResult>;

/** A sign of forgery names what the code chose, and code can choose a hidden test's data. */
const FORGED_WHILE_HIDDEN = "The code meddles with the runner during the hidden tests.";

export class SubmissionRuns {
  /** By suite and test file, the run that holds that file's result. */
  readonly #started = new Map<string, Promise<ResultsByFile | undefined>>();
  readonly #toStore: StoredRuns = {};
  readonly #forgeries = new Set<string>();
  readonly #overruns = new OverrunCount();

  constructor(
    private readonly pack: Pack,
    /** It gives undefined where there is no jail. */
    private readonly openEngine: () => Promise<NodeEngine | undefined>,
    private readonly sources: Sources,
    private readonly earlier: StoredRuns = {},
    private readonly options: Pick<CheckContext, "foretell" | "isHasty"> = {},
  ) {}

  /** Runs the files of these checks that the isolate does not, with one start of each runner. */
  async runAhead(checkIds: string[]): Promise<void> {
    const wanted = new Set(checkIds);
    for (const [id, material] of Object.entries(this.pack.materials)) {
      if (material.kind !== "suite" || !material.project) continue;
      const { inIsolate } = material.project;
      const files = material.tests!.flatMap((test) =>
        !inIsolate.includes(test.file) && wanted.has(`${id}.${test.id}`) ? test.file : [],
      );
      if (files.length > 0) await this.#start(id, [...new Set(files)]);
    }
  }

  async resultOf(
    suiteId: string,
    file: string,
    stuck?: StuckTests,
  ): Promise<RunnerFileResult | undefined> {
    const run = this.#started.get(`${suiteId} ${file}`) ?? this.#start(suiteId, [file], stuck);
    return (await run)?.get(file);
  }

  /** Adds the runs to a job's output, and whatever about them withholds the mark. */
  complete(output: ChecksOutput): ChecksOutput {
    const { refusedPackages } = this.pack.project!;
    const hasFailed = output.checks.some(({ status }) => status === "failed");
    const lacking = hasFailed ? this.#lackingPackages() : [];
    const refusals = lacking.filter((name) => refusedPackages.includes(name)).map(refusedNote);
    const holds = [
      ...[...this.#forgeries].map((detail): Hold => ({ kind: "forged", detail })),
      ...lacking
        .filter((name) => !refusedPackages.includes(name))
        .map((detail): Hold => ({ kind: "unknown-package", detail })),
    ];
    return {
      ...output,
      notes: [...output.notes, ...refusals],
      holds: [...output.holds, ...holds],
      runs: Object.keys(this.#toStore).length > 0 ? this.#toStore : undefined,
    };
  }

  #lackingPackages(): string[] {
    const { project, installed } = this.pack;
    const code = Object.entries(this.sources.files).filter(([path]) => isScriptFile(path));
    const names = importedPackages(Object.fromEntries(code), installed!.folder);
    return names.filter((name) => !project!.aliases.includes(name));
  }

  #start(id: string, wanted: string[], stuck: StuckTests = {}): Promise<ResultsByFile | undefined> {
    const suite = this.pack.materials[id] as SuiteMaterial;
    const files = runsAsOne(suite.project!.command) ? suite.testFiles : wanted;
    const run = this.#run(id, suite, files, stuck);
    for (const file of files) this.#started.set(`${id} ${file}`, run);
    return run;
  }

  async #run(
    id: string,
    suite: SuiteMaterial,
    testFiles: string[],
    stuck: StuckTests,
  ): Promise<ResultsByFile | undefined> {
    const engine = await this.openEngine();
    if (!engine) return undefined;
    const { command, survey } = suite.project!;
    const project = this.#laidFor(suite);
    const keys = this.#keysOf(suite, project);
    const results: ResultsByFile = new Map();
    for (const file of testFiles) {
      const known = this.#withoutWork(suite, file) ?? this.earlier[keys.get(file)!];
      if (known) results.set(file, known);
    }
    const toRun = testFiles.filter((file) => !results.has(file));
    if (toRun.length > 0) {
      const { foretell, isHasty } = this.options;
      const onFailure: RunListener["onFailure"] = (file, { tests }) =>
        tests.some(({ id: runId, outcome }) => {
          if (!("failure" in outcome)) return false;
          const test = suite.tests!.find((each) => each.file === file && each.runId === runId);
          if (test) foretell?.(`${id}.${test.id}`, outcome.failure);
          return test !== undefined;
        });
      const outcome = await engine.run(command, survey, project, toRun, {
        overruns: this.#overruns,
        stuck,
        onFailure: foretell || isHasty ? onFailure : undefined,
        endsAtFailure: isHasty,
      });
      const forgeries = outcome.forgeries.map((sign) =>
        suite.isHidden ? FORGED_WHILE_HIDDEN : sign,
      );
      for (const sign of forgeries) this.#forgeries.add(sign);
      for (const file of toRun) results.set(file, { ...outcome.results[file]!, forgeries });
    }
    for (const [file, result] of results)
      if (standsAlone(result)) this.#toStore[keys.get(file)!] = result;
    return results;
  }

  #laidFor(suite: SuiteMaterial): LaidProject {
    const { pack, sources } = this;
    const { folder, cacheFolder } = pack.installed!;
    const [own, ours] = [studentsContents(pack, sources), instructorsContents(pack, suite)];
    return {
      files: { ...own, ...ours },
      studentFiles: Object.keys(own).filter((path) => !Object.hasOwn(ours, path)),
      secretFiles: suite.project!.secretFiles,
      packages: packagesIn(folder, pack.project!.packageFolders),
      cache: cacheFolder && join(cacheFolder, suite.project!.cacheKey),
    };
  }

  #keysOf(suite: SuiteMaterial, { files, studentFiles }: LaidProject): Map<string, string> {
    const { project, limits } = this.pack;
    const conditions = [
      buildId(),
      process.version,
      project!.packagesHash,
      suite.project!.command,
      limits,
    ];
    const hashes = [...hashesOfRuns(files, studentFiles, suite)];
    return new Map(hashes.map(([file, hash]) => [file, hashOf([conditions, hash])]));
  }

  /** A test file need not run if none of the files that it needs from the student was handed in. */
  #withoutWork(suite: SuiteMaterial, file: string): RunnerFileResult | undefined {
    const { sources, pack } = this;
    const needs = suite.needs[file]!;
    const isThere = (module: string): boolean =>
      Object.hasOwn(sources.entries, module) || isFinished(pack, module);
    if (needs.length === 0 || needs.some(isThere)) return undefined;
    const loadFailure = missingFileFailure(sources, needs[0]!, fileNameOf(needs[0]!, pack.outline));
    return { tests: [], focused: [], loadFailure, forgeries: [] };
  }
}

/** A forgery, a shortened limit or the end of a run's whole time may be the doing of another test file's code. */
function standsAlone({ forgeries, loadFailure, tests }: RunnerFileResult): boolean {
  const failures = tests.map(({ outcome }) => ("failure" in outcome ? outcome.failure : undefined));
  const ranOut = [loadFailure, ...failures].some(
    (failure) =>
      failure?.cause?.kind === "overran" &&
      (failure.cause.of === "sandbox" || failure.cause.isShortened),
  );
  return forgeries.length === 0 && !ranOut;
}
