// A kit has no solution and no wrong one, so there a student's tests meet the student's own code.
import type { Failure } from "../../../base/failure.js";
import type { Sources } from "../../../base/sources.js";
import { plural } from "../../../base/text/plural.js";
import type { HarnessLoader } from "../../../sandbox/host/roles.js";
import { bundleSubmission } from "../../../source/bundle/bundle.js";
import { compileTests } from "../isolate/compile-tests.js";
import { runTestFile } from "../isolate/run-test-file.js";
import type { FileResult, Runner, TestTargets } from "../types.js";
import { explainNeed } from "./needs.js";
import type { TestSide } from "./test-side.js";
import { probeTests, unreachedLines, withProbes } from "./unreached.js";

const MOST_LINES_SHOWN = 20;

export class Practice {
  readonly #imports: TestTargets;
  readonly #sources: Sources;

  constructor(
    private readonly student: HarnessLoader,
    sources: Sources,
    private readonly side: TestSide,
    private readonly runner: Runner,
    imports: TestTargets,
    subjects: string[],
  ) {
    const files = [...imports.wanted.files, ...subjects, ...Object.keys(side.implementation)];
    this.#imports = { ...imports, wanted: { ...imports.wanted, files: [...new Set(files)] } };
    this.#sources = { ...sources, entries: { ...sources.entries, ...side.implementation } };
  }

  /** The first failure of the student's tests, if there is one. */
  async failure(seed: number): Promise<Failure | undefined> {
    const { tests, loadFailure } = await this.#run("as it is", this.#sources, "", seed);
    if (loadFailure) return { ...loadFailure, hint: explainNeed(loadFailure) ?? loadFailure.hint };
    const [first, ...others] = tests.flatMap(({ outcome }) =>
      "failure" in outcome ? outcome.failure : [],
    );
    if (!first) {
      const hasRun = tests.some(({ outcome }) => outcome.kind === "passed");
      return hasRun ? undefined : { reason: `${this.side.path} has no test that runs.` };
    }
    const more = others.length > 0 ? ` It is the first of ${others.length + 1} that fail.` : "";
    const why = explainNeed(first) ?? "Either this test or your code is wrong.";
    return { ...first, hint: why + more };
  }

  /** Sentences that name the lines which no test runs. */
  async gaps(seed: number): Promise<string[]> {
    const probed = await withProbes(this.#sources, this.#imports.wanted.typescript);
    const run = await this.#run("probed", probed.sources, probeTests(probed), seed);
    const unreached = unreachedLines(probed, run);
    if (!unreached) return ["It could not be told which lines your tests reach."];
    const lines = unreached.map(
      ({ file, line, source }) => `Your tests never reach ${file}:${line}:  ${source}`,
    );
    const more = lines.splice(MOST_LINES_SHOWN).length;
    return more > 0 ? [...lines, `They also miss ${plural(more, "more line")}.`] : lines;
  }

  async #run(label: string, sources: Sources, ending: string, seed: number): Promise<FileResult> {
    const { path, files, data } = this.side;
    const tests = { runner: this.runner, files: { ...files, [path]: files[path] + ending } };
    const compiled = await compileTests(tests, this.#imports);
    const bundle = await bundleSubmission(sources, this.#imports);
    return runTestFile(this.student.withBundle(label, bundle), compiled, path, { seed, data });
  }
}
