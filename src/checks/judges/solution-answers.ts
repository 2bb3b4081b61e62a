// What the solution answers to each input, for the checks that compare a student with it.
import { V8_ERRORS } from "../../base/node/v8-errors.js";
import type { Thrown } from "../../sandbox/host/fault.js";
import type { JudgedEntrant } from "../../sandbox/host/roles.js";
import type { CheckContext } from "./check.js";

/** A kit has no solution to ask, only its answers to the inputs of this seed. */
const RECORDED_SEED = 1;
/** Characters of inputs and answers. */
const MAX_REMEMBERED = 20_000_000;

export function withRecordedSeed(context: CheckContext): CheckContext {
  return context.recorded ? { ...context, seed: RECORDED_SEED } : context;
}

/** One check's answers, as text. The solution is asked once for the whole class. */
export class SolutionAnswers {
  readonly #known = new Map<string, string>();
  #length = 0;

  /** Undefined in a kit, for an input that was not recorded. */
  get(
    key: string,
    { solution, recorded }: CheckContext,
    ask: (solution: JudgedEntrant) => string,
  ): string | undefined {
    if (!solution) return recorded?.get(key);
    let answer = this.#known.get(key);
    if (answer === undefined) {
      answer = ask(solution);
      if (this.#length > MAX_REMEMBERED) {
        this.#known.clear();
        this.#length = 0;
      }
      this.#known.set(key, answer);
      this.#length += key.length + answer.length;
    }
    recorded?.set(key, answer);
    return answer;
  }
}

/** Whether the solution threw by accident. No handout asks for that, so students need not match it. */
export function isCrash({ name, message }: Thrown, solution: JudgedEntrant): boolean {
  const words =
    /^(Type|Reference|Range)Error$/.test(name) && V8_ERRORS.accident.exec(message)?.[0].trim();
  if (!words) return false;
  // The solution may use the same words in an error that it means to throw.
  return ![...solution.modules.values()].some(
    (each) => each.kind === "code" && each.code.includes(words),
  );
}
