import { isCodeFile, pathInProject } from "../../../base/module-paths.js";
import type { ClosedFiles, SuiteMaterial } from "../material.js";
import type { CodeUnderTest, SuiteRunner } from "../runner.js";
import { compileTests } from "./compile-tests.js";
import { FileSurvey, guardOf } from "./file-guards.js";
import { runTestFiles } from "./run-test-file.js";
import type { CompiledTests } from "./types.js";

export interface IsolateRunner extends SuiteRunner {
  /** What the solution's run has shown, for a hidden suite's material. Until then, no file is closed. */
  closedFiles(): ClosedFiles | undefined;
}

/** Runs test files under our harness, in the submission's own isolate. */
export function isolateRunner(material: SuiteMaterial): IsolateRunner {
  const { sources, data, isHidden, closed } = material;
  const survey = isHidden && !closed ? new FileSurvey(material) : undefined;
  const guard = closed ? guardOf(closed) : survey;
  let compiled: CompiledTests | undefined;
  return {
    async run(code, paths, { seedFor, ...options }) {
      const tests = (compiled ??= await compileTests(sources, code.imports));
      const around = {
        ...{ ...options, data, guard, isSuite: true, hasRunner: !!material.project },
        listProject: () => pathsOf(code),
      };
      const runs = sources.together && paths.length > 0 ? [paths] : paths.map((path) => [path]);
      return new Map(
        runs.flatMap((run) => [
          ...runTestFiles(code.student, tests, run, { ...around, seed: seedFor(run[0]!) }),
        ]),
      );
    },
    closedFiles: () => survey?.closed,
  };
}

function pathsOf({ sources, imports }: CodeUnderTest): string[] {
  const { project } = imports.wanted;
  const own = Object.keys({ ...sources.files, ...sources.binaries });
  if (!project) return own.map((path) => pathInProject(path, sources.entries));
  // The starter's binary files are laid under the student's.
  return [...own, ...project.instructors, ...project.students.filter((path) => !isCodeFile(path))];
}
