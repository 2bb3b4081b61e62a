import type { TextEdit, ModuleId, Modules, CompiledFrom } from "../../../source/bundle/modules.js";
import type { RunOptions } from "../runner.js";
import type { TestSources } from "../types.js";
import type { FileGuard } from "./file-guards.js";

/** Compiled tests serve any number of submissions, and run faster after the first. */
export interface CompiledTests {
  sources: TestSources;
  modules: Modules;
  /** Kept apart from the modules, as a test's line is never to be taken for the student's. */
  origins: Map<string, CompiledFrom & { edits: TextEdit[] }>;
  /** The file in `__mocks__` for a module's id, or for the name of a package. */
  manualMocks: Record<string, ModuleId>;
}

export interface FileRunOptions extends Omit<RunOptions, "seedFor"> {
  /** Each test's `Math.random` is derived from this, the file and the test's id. */
  seed: number;
  /**
   * The ids of the tests to report, or their beginnings up to a " > ". Earlier tests still run, so
   * that a result is as in a full run.
   */
  only?: readonly string[];
  /** The tests that `only` leaves out do not run at all. */
  alone?: boolean;
  /** Files that the code can read besides the assignment's data, in base64 by path. */
  data?: Record<string, string>;
  /** Decides who may open those files. */
  guard?: FileGuard;
  /** Gives the paths that the real project has, besides those of the tests and the compiled code. */
  listProject?(): string[];
  allowsNewSnapshots?: boolean;
  /** The tests are a suite's, and get their runner's time and a suite's memory. */
  isSuite?: boolean;
  /** The project's own runner judges whatever a trial leaves in doubt. */
  hasRunner?: boolean;
  /**
   * A student wrote the tests, and may learn nothing of the entrant but how it behaves. A title may
   * then hold a result, so a test's id is the place that declares it, " > ", and its number there.
   */
  areStudentsTests?: boolean;
}
