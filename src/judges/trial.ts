import type { Failure } from "../sandbox/failure.js";
import { StudentFault } from "../sandbox/fault.js";
import { firstDifference, pointOut } from "../values/compare.js";
import { show } from "../values/show.js";
import { Opaque } from "../values/word.js";
import type { Entrant } from "../sandbox/types.js";
import type { OpenSandbox } from "../sandbox/open-sandbox.js";
import type { Remote } from "../sandbox/subject.js";

/** `true` for any error, an error's name or class, or a pattern for its message. */
export type ExpectedError = true | string | RegExp | (new (...args: never[]) => Error);

export interface ExpectOptions extends Partial<Pick<Failure, "reason" | "drawing" | "hint">> {
  /** How far a number may be from the expected one. */
  tolerance?: number;
}

/** One example under way. Every call on its subject is noted, and shown if the example fails. */
export interface Trial<Type> {
  readonly subject: Remote<Type>;
  /** What the student's code has printed in this example. */
  readonly printed: string;
  /** Reads a field or a getter of an object made with `new subject()`. */
  read(object: object, property: string): unknown;
  /** Fails the check unless the two are equal by content. */
  expect(actual: unknown, expected: unknown, options?: ExpectOptions): void;
  /** Fails the check unless the student's code throws during `action`. */
  expectThrow(action: () => unknown, error?: ExpectedError): void;
  fail(failure: Failure | string): never;
}

function describeError(error: ExpectedError): string {
  if (error === true) return "an error is thrown";
  if (error instanceof RegExp) return `an error is thrown whose message matches ${error}`;
  return `${typeof error === "string" ? error : error.name} is thrown`;
}

export class ActiveTrial<Type> implements Trial<Type> {
  constructor(
    readonly sandbox: OpenSandbox<Type>,
    private readonly entrant: Entrant,
  ) {}

  get subject(): Remote<Type> {
    return this.sandbox.subject;
  }

  get printed(): string {
    return this.sandbox.printed;
  }

  // Arrow functions, so that a scenario can take them apart: `run({ subject, expect }) {…}`.
  readonly read = (object: object, property: string): unknown =>
    this.sandbox.read(object, property);

  readonly expect = (actual: unknown, expected: unknown, options: ExpectOptions = {}): void => {
    const difference = firstDifference(expected, actual, options.tolerance);
    if (!difference) return;
    const { reason = "The result is wrong.", drawing, hint, tolerance } = options;
    this.fail({
      reason: `${reason} ${drawing ? "" : pointOut(expected, difference)}`.trim(),
      expected: show(expected) + (tolerance ? ` (give or take ${tolerance})` : ""),
      actual: show(actual),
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
      expected,
      actual: this.sandbox.made(returned) ? "the object was made" : `it returned ${show(returned)}`,
    });
  };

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

export function requireHolds(
  trial: Pick<Trial<unknown>, "fail">,
  judgement: Judgement,
  result: unknown,
  draw?: () => string,
): void {
  if (judgement === true) return;
  if (judgement !== false && typeof judgement !== "string") {
    throw new Error(
      `"holds" must return true, false or a reason, but returned ${show(judgement)}.`,
    );
  }
  trial.fail({
    reason: judgement || "The result is wrong.",
    actual: show(result),
    drawing: draw?.(),
  });
}
