// One submission's test files under the project's own runner.
import { join } from "node:path";
import { isScriptFile } from "../../base/file-kinds.js";
import { hashOf } from "../../base/hash.js";
import { buildId } from "../../base/installation.js";
import { fileNameOf } from "../../base/module-paths.js";
import type { Hold } from "../../base/results.js";
import type { Sources } from "../../base/sources.js";
import type { SuiteMaterial } from "../../checks/suites/material.js";
import type { NodeEngine } from "../../checks/suites/node/types.js";
import type { RunnerFileResult } from "../../checks/suites/types.js";
import { missingFileFailure } from "../../source/bundle/unloadable.js";
import type { Pack } from "../assignment/types.js";
import type { ChecksOutput } from "../submission/run-checks.js";
import { hashesOfRuns, instructorsContents, studentsContents } from "./layout.js";
import { importedPackages, packagesIn, refusedNote } from "./packages.js";

/** Results by a hash of all that they depend on, so that a regrade need not run them again. */
export type StoredRuns = Record<string, RunnerFileResult>;

export class SubmissionRuns {
  readonly #results = new Map<string, Promise<RunnerFileResult>>();
  readonly #runs: StoredRuns = {};

  constructor(
    private readonly pack: Pack,
    /** Undefined where there is no jail. */
    private readonly engine: NodeEngine | undefined,
    private readonly sources: Sources,
    private readonly earlier: StoredRuns = {},
  ) {}

  /** Runs the files of these checks that the isolate does not, with one start of each runner. */
  async runAhead(checkIds: string[]): Promise<void> {
    const wanted = new Set(checkIds);
    for (const [id, material] of Object.entries(this.pack.materials)) {
      if (material.kind !== "suite" || !material.project) continue;
      const { inIsolate } = material.project;
      const files = material.tests!.flatMap((test) =>
        wanted.has(`${id}.${test.id}`) && !inIsolate.includes(test.file) ? test.file : [],
      );
      if (files.length > 0) await this.#start(id, [...new Set(files)]);
    }
  }

  async resultOf(suiteId: string, file: string): Promise<RunnerFileResult | undefined> {
    if (!this.engine) return undefined;
    if (!this.#results.has(`${suiteId} ${file}`)) await this.#start(suiteId, [file]);
    return this.#results.get(`${suiteId} ${file}`);
  }

  /** Adds the runs to a job's output, and whatever about them withholds the mark. */
  complete(output: ChecksOutput): ChecksOutput {
    const forgeries = Object.values(this.#runs).flatMap((run) => run.forgeries);
    const holds = [...new Set(forgeries)].map((detail): Hold => ({ kind: "forged", detail }));
    const notes = [...output.notes];
    if (output.checks.some(({ status }) => status === "failed")) {
      const { refusedPackages, aliases } = this.pack.project!;
      const code = Object.entries(this.sources.files).filter(([path]) => isScriptFile(path));
      for (const name of importedPackages(Object.fromEntries(code), this.pack.installed!.folder)) {
        if (refusedPackages.includes(name)) notes.push(refusedNote(name));
        else if (!aliases.includes(name)) holds.push({ kind: "unknown-package", detail: name });
      }
    }
    return { ...output, notes, holds: [...output.holds, ...holds], runs: this.#runs };
  }

  async #start(id: string, files: string[]): Promise<void> {
    const running = this.#run(id, files);
    const each = files.map((file) => running.then((results) => results.get(file)!));
    files.forEach((file, at) => this.#results.set(`${id} ${file}`, each[at]!));
    await Promise.all(each);
  }

  async #run(id: string, testFiles: string[]): Promise<Map<string, RunnerFileResult>> {
    const { pack, sources, earlier } = this;
    const { packageFolders, packagesHash, aliases } = pack.project!;
    const suite = pack.materials[id] as SuiteMaterial;
    const { command, survey, cacheKey } = suite.project!;
    const own = studentsContents(pack, sources);
    const files = { ...own, ...instructorsContents(pack, suite) };
    const hasAliases = aliases.length > 0 || survey.differences.length > 0;
    const hashes = hashesOfRuns(files, suite, hasAliases);
    const conditions = [buildId(), process.version, packagesHash, command, pack.limits];
    const keyOf = (file: string): string => hashOf([conditions, hashes.get(file)]);
    const known = (file: string): RunnerFileResult | undefined =>
      earlier[keyOf(file)] ?? this.#withoutWork(suite, file);

    const toRun = testFiles.filter((file) => !known(file));
    for (const file of suite.testFiles) if (!toRun.includes(file)) delete files[file];
    const { folder, cacheFolder } = pack.installed!;
    const packages = packagesIn(folder, packageFolders);
    const cache = cacheFolder && join(cacheFolder, cacheKey);
    const project = { files, studentFiles: Object.keys(own), packages, cache };
    const outcome =
      toRun.length > 0 ? await this.engine!.run(command, survey, project, toRun) : undefined;
    const resultOf = (file: string): RunnerFileResult =>
      (this.#runs[keyOf(file)] = known(file) ?? {
        ...outcome!.results[file]!,
        forgeries: outcome!.forgeries,
      });
    return new Map(testFiles.map((file) => [file, resultOf(file)]));
  }

  /** A test file need not run if none of the student's files that it imports was handed in. */
  #withoutWork({ project }: SuiteMaterial, file: string): RunnerFileResult | undefined {
    const { sources, pack } = this;
    const [first, ...others] = project!.needs[file]!;
    if (!first || [first, ...others].some((module) => module in sources.entries)) return undefined;
    const loadFailure = missingFileFailure(sources, first, fileNameOf(first, pack.outline));
    return { tests: [], focused: [], loadFailure, forgeries: [] };
  }
}
