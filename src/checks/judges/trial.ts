import { WRONG_ANSWER, type Drawing, type Failure } from "../../base/failure.js";
import { V8_ERRORS } from "../../base/node/v8-errors.js";
import { refuseUnknownOptions, type OptionNames } from "../../base/unknown-options.js";
import { StudentFault } from "../../sandbox/host/fault.js";
import type { OpenSandbox } from "../../sandbox/host/open-sandbox.js";
import type { Remote } from "../../sandbox/host/subject.js";
import type { CallRecord } from "../../sandbox/host/transcript.js";
import type { Entrant } from "../../sandbox/host/types.js";
import { firstDifference } from "../../sandbox/values/compare.js";
import { createResolver } from "../../sandbox/values/kinds.js";
import { liveOf } from "../../sandbox/values/live.js";
import { pointOut } from "../../sandbox/values/point-out.js";
import { show } from "../../sandbox/values/show.js";
import { Opaque } from "../../sandbox/values/word.js";

/** `true` for any error, an error's name or class, or a pattern for its message. */
export type ExpectedError = true | string | RegExp | (new (...args: never[]) => Error);

export interface ExpectOptions extends Partial<Pick<Failure, "reason" | "drawing" | "hint">> {
  /** How far a number may be from the expected one. */
  tolerance?: number;
}

const EXPECT: OptionNames<ExpectOptions> = {
  tolerance: true,
  reason: true,
  drawing: true,
  hint: true,
};

/** One example under way. Every call on its subject is noted, and shown if the example fails. */
export interface Trial<Type> {
  readonly subject: Remote<Type>;
  /** What the student's code has printed in this example. */
  readonly printed: string;
  /** The same as `object[property]`, for a name that its type lacks. */
  read(object: object, property: string): unknown;
  /** Moves the sandbox's clock on, and runs the timers that fall due. */
  wait(milliseconds: number): void;
  /** Fails the check unless the two are equal by content. */
  expect(actual: unknown, expected: unknown, options?: ExpectOptions): void;
  /** Fails the check unless the student's code throws during `action`. */
  expectThrow(action: () => unknown, error?: ExpectedError): void;
  fail(failure: Failure | string): never;
}

/** Says why a value equals only itself, and what a grader can do about it. */
export function cannotSeeInto(value: unknown): string {
  return (
    `Nothing can be compared with ${show(value)}, as there is no seeing into it. ` +
    "A check must call it or its methods in a scenario, or the class needs getters."
  );
}

function describeError(error: ExpectedError): string {
  if (error === true) return "an error is thrown";
  if (error instanceof RegExp) return `an error is thrown whose message matches ${error}`;
  return `${typeof error === "string" ? error : error.name} is thrown`;
}

export class ActiveTrial<Type> implements Trial<Type> {
  hasReadPrinted = false;

  constructor(
    readonly sandbox: OpenSandbox<Type>,
    private readonly entrant: Entrant,
  ) {}

  get subject(): Remote<Type> {
    return this.sandbox.subject;
  }

  get printed(): string {
    this.hasReadPrinted = true;
    return this.sandbox.printed;
  }

  // Arrow functions, so that a scenario can take them apart: `run({ subject, expect }) {…}`.
  readonly read = (object: object, property: string): unknown =>
    this.sandbox.read(object, property);

  readonly wait = (milliseconds: number): void => {
    if (!Number.isFinite(milliseconds) || milliseconds < 0)
      throw new Error(`"wait" takes a number of milliseconds.`);
    this.sandbox.wait(milliseconds);
  };

  readonly expect = (actual: unknown, expected: unknown, options: ExpectOptions = {}): void => {
    refuseUnknownOptions('"expect"', options, EXPECT);
    const difference = firstDifference(expected, actual, options.tolerance);
    if (!difference) return;
    const { reason = "The result is wrong.", drawing, hint, tolerance } = options;
    const [wanted, found] = [expected, actual].map(createResolver());
    const detail = drawing ? "" : pointOut(wanted, difference);
    const isBlind =
      difference.expected instanceof Opaque || typeof difference.expected === "function";
    this.fail({
      reason: `${reason} ${isBlind ? cannotSeeInto(difference.expected) : detail}`.trim(),
      cause: WRONG_ANSWER,
      expected: show(wanted) + (tolerance ? ` (give or take ${tolerance})` : ""),
      actual: show(found),
      drawing,
      hint,
    });
  };

  readonly expectThrow = (action: () => unknown, error: ExpectedError = true): void => {
    const expected = describeError(error);
    let returned: unknown;
    try {
      returned = action();
    } catch (caught) {
      if (!(caught instanceof StudentFault) || caught.event.kind !== "threw") throw caught;
      const { name, message } = caught.event.thrown;
      const wanted = typeof error === "function" ? error.name : error;
      if (
        wanted instanceof RegExp
          ? message.search(wanted) >= 0
          : [true, "Error", name].includes(wanted)
      )
        return;
      this.fail({ ...caught.failure, expected });
    }
    this.fail({
      reason: "No error was thrown.",
      cause: WRONG_ANSWER,
      expected,
      actual: this.#wasJustMade(returned) ? "the object was made" : `it returned ${show(returned)}`,
    });
  };

  #wasJustMade(value: unknown): boolean {
    const last = this.sandbox.transcript?.at(-1);
    return last?.action === "new" && last.outcome?.value === value;
  }

  /** The student's fault behind a TypeError of a grader that called what is no function. */
  explainMisuse(error: unknown): StudentFault | undefined {
    if (!(error instanceof TypeError) || !V8_ERRORS.notCallable.test(error.message))
      return undefined;
    const isNamed = ({ member }: CallRecord): boolean =>
      typeof member === "string" && error.message.includes(`.${member} is not`);
    const calls = this.sandbox.transcript ?? [];
    const { action, target, member, outcome } = calls.findLast(isNamed) ?? calls.at(-1) ?? {};
    if (typeof outcome?.value === "function") return undefined;
    if (action === "subject" && !error.message.includes("."))
      return this.sandbox.broke("not-callable", typeof outcome!.value);
    if (
      action !== "read" ||
      (calls.findLast(isNamed) === undefined && !error.message.includes("] is not"))
    )
      return undefined;
    const { name, noun } = liveOf(target)!;
    return this.sandbox.broke("no-method", String(member), name ?? noun);
  }

  /** A function that was passed in cannot come back out, so it is not compared. */
  expectArguments(actual: unknown, expected: unknown[], tolerance?: number): void {
    expected.forEach((argument, index) => {
      if (typeof argument === "function" || argument instanceof Opaque) return;
      const reason = `After the call, argument ${index + 1} is not as it should be.`;
      this.expect(Object(actual)[index], argument, { reason, tolerance });
    });
  }

  expectPrinted(expected: string): void {
    const trimmed = (text: string): string =>
      text
        .split("\n")
        .map((line) => line.trimEnd())
        .join("\n")
        .trimEnd();
    this.expect(trimmed(this.printed), trimmed(expected), {
      reason: "The printed output is wrong.",
    });
  }

  readonly fail = (failure: Failure | string): never => {
    throw this.entrant.fault(failure);
  };
}

/** A predicate's answer: true passes, false fails, and text fails with that text as the reason. */
export type Judgement = boolean | string;

/** The reason for which `holds` has failed a result, or undefined if it has passed it. */
export function objectionIn(judgement: Judgement, usualReason: string): string | undefined {
  if (judgement === true) return undefined;
  if (judgement === false || typeof judgement === "string") return judgement || usualReason;
  throw new Error(`"holds" must return true, false or a reason, but returned ${show(judgement)}.`);
}

export function requireHolds(
  trial: Pick<Trial<unknown>, "fail">,
  judgement: Judgement,
  result: unknown,
  draw?: () => Drawing,
): void {
  const reason = objectionIn(judgement, "The result is wrong.");
  if (reason) trial.fail({ reason, actual: show(result), drawing: draw?.() });
}

/** Takes what a grader's `run` has returned. */
export function refuseAsync(result: unknown): void {
  if (!(result instanceof Promise)) return;
  result.catch(() => undefined);
  throw new Error(`"run" must not be async. Calls into the sandbox are awaited for you.`);
}
