// Runs a file's steps in order. After one that was stopped, it loads the file afresh and repeats the
// earlier steps, so that later tests find what they would have found.
import type { HarnessStep } from "../../../sandbox/guest/harness/protocol.js";
import { hasFailed, type LoadedTestFile, type StepEnding } from "./loaded-test-file.js";
import type { Load } from "./test-loader.js";

/** Repeating may take this much CPU time beyond what the steps took at first. */
const FREE_REPEATING_SECONDS = 1;

type Step = [index: number, name: string, step: HarnessStep];

/** By their indexes, how the steps ended that had to be stopped. */
export type StoppedSteps = Map<number, StepEnding>;

export class StepRunner {
  /** Repeating had grown too costly, so a step has run to its end without the earlier tests' effects. */
  isInexact = false;
  #loaded: LoadedTestFile | undefined;
  /** The steps that have run to their end. */
  #history: Step[] = [];
  #secondsToRepeat = FREE_REPEATING_SECONDS;
  #historySeconds = 0;
  #lacksTests = false;

  /** Steps that are already in `stopped` are not run again. */
  constructor(
    private readonly open: () => Load,
    readonly stopped: StoppedSteps,
  ) {}

  load(): StepEnding {
    const [loaded, ending] = this.open();
    this.#loaded = loaded;
    return ending;
  }

  /** Gives how the step ended, and the CPU time that it took if it ran to its end. */
  run(...step: Step): [StepEnding, seconds?: number] {
    const [at] = step;
    const known = this.stopped.get(at) ?? this.#catchUp(at);
    if (known) return [known];
    const [ending, seconds] = this.#loaded!.runStep(...step);
    if ("fault" in ending) {
      this.stopped.set(at, ending);
      this.close();
      return [ending];
    }
    this.isInexact ||= this.#lacksTests && step[2].kind === "test";
    this.#history.push(step);
    this.#historySeconds += seconds;
    this.#secondsToRepeat += seconds;
    return [ending, seconds];
  }

  close(): void {
    this.#loaded?.close();
    this.#loaded = undefined;
  }

  /** Brings a fresh load to where step `next` begins. Gives the ending of a load that fails. */
  #catchUp(next: number): StepEnding | undefined {
    while (!this.#loaded) {
      const reloaded = this.load();
      if (hasFailed(reloaded)) return (this.close(), reloaded);
      this.#lacksTests = this.#historySeconds > this.#secondsToRepeat;
      if (!this.#lacksTests) this.#secondsToRepeat -= this.#historySeconds;
      const steps = this.#history.filter(
        ([, , step]) => !this.#lacksTests || (step.kind === "before" && step.end >= next),
      );
      const stopped = steps.find((step) => "fault" in this.#loaded!.runStep(...step)[0]);
      if (!stopped) break;
      this.#history = this.#history.filter((step) => step !== stopped);
      this.close();
    }
    return undefined;
  }
}
