import type { SuiteMaterial } from "../material.js";
import type { SuiteRunner } from "../runner.js";
import { compileTests } from "./compile-tests.js";
import { runTestFile } from "./run-test-file.js";
import type { CompiledTests } from "./types.js";

/** Runs test files under our harness, in the submission's own isolate. */
export function isolateRunner({ sources, data }: SuiteMaterial): SuiteRunner {
  let compiled: CompiledTests | undefined;
  return {
    async run({ student, imports }, paths, { seedFor, ...options }) {
      const tests = (compiled ??= await compileTests(sources, imports));
      return new Map(
        paths.map((path) => [
          path,
          runTestFile(student, tests, path, { ...options, data, seed: seedFor(path) }),
        ]),
      );
    },
  };
}
