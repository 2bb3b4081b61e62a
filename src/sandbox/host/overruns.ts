// Bounds what one submission's overruns cost, by a limit that the manual states.
import { FULL_OVERRUNS, SHORTENED_BY } from "./limits.js";

export class OverrunCount {
  /** The limits on time are divided by this during the step that is under way. */
  divisor = 1;
  #count = 0;
  #step: string | undefined;
  /** The steps that have kept within the limits, and so keep their full time when they are repeated. */
  readonly #inTime = new Set<string>();

  constructor(private readonly fullOverruns = FULL_OVERRUNS) {}

  get hasAny(): boolean {
    return this.#count > 0;
  }

  /** A step is a check, a test or a group's hooks. */
  begin(step: string): void {
    if (step === this.#step) return;
    this.divisor = this.#count < this.fullOverruns || this.#inTime.has(step) ? 1 : SHORTENED_BY;
    this.#inTime.add((this.#step = step));
  }

  noteOverrun(): void {
    this.#count++;
    this.#inTime.delete(this.#step!);
    this.#step = undefined;
  }
}
