import { hasFailed, type LoadedTestFile, type StepEnding } from "./loaded-test-file.js";

export type Load = [loaded: LoadedTestFile, ending: StepEnding];

/** Loads a run's files, as often as the run needs. Of several files, a broken one costs only itself. */
export class TestLoader {
  /** How the first load of each of several files ended. */
  readonly endings = new Map<string, StepEnding>();
  #hasPlan = false;

  constructor(
    /** All that the runner loads together, if it does. */
    private readonly together: string[] | undefined,
    /** The files whose tests are to run. */
    private readonly testFiles: string[],
  ) {}

  load(open: () => LoadedTestFile): Load {
    const loaded = open();
    const begun = loaded.collect();
    if (!this.together || hasFailed(begun)) return [loaded, begun];
    for (const file of this.together) {
      const earlier = this.endings.get(file);
      if (earlier && hasFailed(earlier)) continue;
      const hasTests = this.testFiles.includes(file);
      const added = loaded.add(file, hasTests);
      // Any test may lean on a helper. And once there is a plan, each load must give the same one.
      if (hasFailed(added) && (!hasTests || this.#hasPlan)) return [loaded, added];
      this.endings.set(file, added);
      if ("fault" in added) return (loaded.close(), this.load(open));
    }
    this.#hasPlan = true;
    return [loaded, loaded.plan()];
  }
}
