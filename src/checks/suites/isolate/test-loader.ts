import { isSharedHelper } from "../helpers.js";
import type { TestSources } from "../types.js";
import { hasFailed, type LoadedTestFile, type StepEnding } from "./loaded-test-file.js";

export type Load = [loaded: LoadedTestFile, ending: StepEnding];

/** Loads a run's files, as often as the run needs. Of several files, a broken one costs only itself. */
export class TestLoader {
  /** How the first load of each of several files ended. */
  readonly endings = new Map<string, StepEnding>();
  #hasPlan = false;

  constructor(
    private readonly sources: TestSources,
    /** The files whose tests are to run. */
    private readonly testFiles: string[],
  ) {}

  load(open: () => LoadedTestFile): Load {
    const { together, files } = this.sources;
    const loaded = open();
    const begun = loaded.collect();
    if (!together || hasFailed(begun)) return [loaded, begun];
    for (const file of together) {
      const earlier = this.endings.get(file);
      if (earlier && hasFailed(earlier)) continue;
      const hasTests = this.testFiles.includes(file);
      const added = loaded.add(file, hasTests);
      // Once there is a plan, each load must give the same one.
      if (hasFailed(added) && (this.#hasPlan || (!hasTests && isSharedHelper(files[file]!))))
        return [loaded, added];
      this.endings.set(file, added);
      if ("fault" in added) return (loaded.close(), this.load(open));
    }
    this.#hasPlan = true;
    return [loaded, loaded.plan()];
  }
}
