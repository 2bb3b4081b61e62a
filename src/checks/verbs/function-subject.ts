import type { Drawing } from "../../base/failure.js";
import { refuseUnknownOptions, type OptionNames } from "../../base/unknown-options.js";
import type { OpenSandbox } from "../../sandbox/host/open-sandbox.js";
import { exactly } from "../../sandbox/host/replies.js";
import type { AnyFunction, Result, SubjectOptions } from "../../sandbox/host/subject.js";
import { clone } from "../../sandbox/values/clone.js";
import { equal } from "../../sandbox/values/compare.js";
import { fixedCases, generatedCases, type Given } from "../judges/cases.js";
import type { Check, CheckOptions } from "../judges/check.js";
import { judgeDistribution, type DistributionOptions } from "../judges/distribution.js";
import { likeSolution, type LikenessOptions, type Move } from "../judges/like-solution.js";
import {
  requireHolds,
  type ExpectedError,
  type Judgement,
  type ActiveTrial,
} from "../judges/trial.js";
import { BaseSubject, LIKENESS, ruleTitle, showArguments } from "./base-subject.js";
import { makeCheck } from "./make-check.js";
import {
  checkOptions,
  EXPECTATIONS,
  requireFunctions,
  SUBJECT_OPTIONS,
  type VerbOptions,
} from "./options.js";

export interface FunctionOptions<Type extends AnyFunction> extends SubjectOptions {
  /** How a call reads in a failure, where an adapter has changed the arguments. */
  showCall?(...args: Parameters<Type>): string;
  /** A picture of a wrong result. `expected` is undefined for `holds`; `actual` may be anything. */
  draw?(args: Parameters<Type>, actual: unknown, expected: Result<Type> | undefined): Drawing;
}

/** A call and what must come of it. Give at least one expectation. */
export interface Example<Type extends AnyFunction> {
  args: Parameters<Type>;
  returns?: Result<Type>;
  throws?: ExpectedError;
  /** Spaces at the ends of lines, and empty lines at the end, don't count. */
  prints?: string;
  /** The arguments as the call must leave them. */
  leaves?: Parameters<Type>;
  holds?(result: Result<Type>, ...args: Parameters<Type>): Judgement;
}

export interface Tolerance {
  /** How far a number may be from the expected one. */
  tolerance?: number;
}

export interface Generated<Type extends AnyFunction> extends CheckOptions {
  given: Given<Parameters<Type>>;
  /** How many inputs to generate. 100, unless given. */
  runs?: number;
  /** Argument lists that are always tried, before the generated ones. */
  examples?: Parameters<Type>[];
}

/** As an Example, with each expectation worked out from the arguments. */
export interface PropertyOptions<Type extends AnyFunction> extends Generated<Type>, Tolerance {
  returns?(...args: Parameters<Type>): Result<Type>;
  /** The error that these arguments must cause, or false for none. */
  throws?(...args: Parameters<Type>): ExpectedError | false;
  prints?(...args: Parameters<Type>): string;
  leaves?(...args: Parameters<Type>): Parameters<Type>;
  holds?(result: Result<Type>, ...args: Parameters<Type>): Judgement;
}

const SUBJECT: OptionNames<FunctionOptions<AnyFunction>> = {
  ...SUBJECT_OPTIONS,
  showCall: true,
  draw: true,
};
const EXPECTED = { returns: true, throws: true, prints: true, leaves: true, holds: true } as const;
const EXAMPLE: OptionNames<Example<AnyFunction>> = { args: true, ...EXPECTED };
const GENERATED: VerbOptions<Generated<AnyFunction>> = { given: true, runs: true, examples: true };
const PROPERTY: VerbOptions<PropertyOptions<AnyFunction>> = {
  ...GENERATED,
  ...EXPECTED,
  tolerance: true,
};
const DISTRIBUTION: VerbOptions<DistributionOptions<AnyFunction>> = {
  cases: true,
  outcome: true,
  odds: true,
  within: true,
  falseAlarm: true,
  draw: true,
};

function requireExpectation(title: string, options: object): void {
  if (EXPECTATIONS.some((name) => name in options)) return;
  throw new Error(`"${title}" asserts nothing. Give it one of: ${EXPECTATIONS.join(", ")}.`);
}

export class FunctionSubject<Type extends AnyFunction> extends BaseSubject<Type> {
  readonly kind = "function";
  declare readonly options: FunctionOptions<Type>;

  showCall(_member: string, args: unknown[]): string {
    return (
      this.options.showCall?.(...(args as Parameters<Type>)) ??
      `${this.name}(${showArguments(args)})`
    );
  }

  /** The same export with other options, such as another adapter. */
  with<Other extends AnyFunction = Type>(options: FunctionOptions<Other>): FunctionSubject<Other> {
    refuseUnknownOptions(`The subject ${this.name}`, options, SUBJECT);
    return new FunctionSubject(this.file, this.name, { ...this.options, ...options });
  }

  example(title: string, options: CheckOptions & Example<Type> & Tolerance): Check {
    checkOptions(title, options, { ...EXAMPLE, tolerance: true });
    return this.#examples(title, { ...options, cases: [options] });
  }

  examples(title: string, options: CheckOptions & Tolerance & { cases: Example<Type>[] }): Check {
    checkOptions(title, options, { cases: true, tolerance: true });
    for (const example of options.cases)
      refuseUnknownOptions(`A case of "${title}"`, example, EXAMPLE);
    return this.#examples(title, options);
  }

  #examples(title: string, options: CheckOptions & Tolerance & { cases: Example<Type>[] }): Check {
    const { cases, tolerance } = options;
    if (cases.length === 0) throw new Error(`"${title}" has no cases, so it asserts nothing.`);
    for (const example of cases) {
      if (!Array.isArray(example.args)) throw new Error(`"${title}" needs "args": a list.`);
      requireExpectation(title, example);
    }
    return this.search<number>(title, options, {
      cases: fixedCases([...cases.keys()]),
      judgesPrinting: cases.some((example) => "prints" in example),
      run: (trial, index) => this.#tryExample(trial, cases[index]!, tolerance),
    });
  }

  property(title: string, options: PropertyOptions<Type>): Check {
    checkOptions(title, options, PROPERTY);
    requireExpectation(title, options);
    requireFunctions(title, options);
    const exampleFor = (args: Parameters<Type>): Example<Type> => {
      const throws = options.throws?.(...clone(args));
      if (throws) return { args, throws };
      return {
        args,
        holds: options.holds,
        prints: options.prints?.(...clone(args)),
        leaves: options.leaves?.(...clone(args)),
        ...(options.returns && { returns: options.returns(...clone(args)) }),
      };
    };
    return this.search<Parameters<Type>>(title, options, {
      cases: generatedCases(options),
      judgesPrinting: "prints" in options,
      run: (trial, args) => this.#tryExample(trial, exampleFor(args), options.tolerance),
    });
  }

  /** Returns, throws and changes its arguments as the solution does. */
  behavesLikeSolution(title: string, options: Generated<Type> & LikenessOptions): Check {
    checkOptions(title, options, { ...GENERATED, ...LIKENESS });
    const moves = (sandbox: OpenSandbox<Type>, args: Parameters<Type>): Move[] => [
      () => ({ ...exactly(sandbox.call(args, true)), argsBefore: args }),
    ];
    return makeCheck(
      this,
      title,
      options,
      likeSolution(this, generatedCases(options), moves, options),
    );
  }

  /** Fails if the function uses a built-in, such as "Array.prototype.sort". */
  neverCalls(builtIns: string | string[], options: Generated<Type>): Check {
    checkOptions(ruleTitle(builtIns), options, GENERATED);
    return this.forbidding(builtIns, options, generatedCases(options), (trial, args) => {
      trial.sandbox.call(args);
    });
  }

  /** Judges a random function by how often each outcome comes up. */
  distribution(title: string, options: DistributionOptions<Type>): Check {
    checkOptions(title, options, DISTRIBUTION);
    return makeCheck(this, title, options, judgeDistribution(this, options));
  }

  #tryExample(trial: ActiveTrial<Type>, example: Example<Type>, tolerance?: number): void {
    const { args, returns, throws, prints, leaves, holds } = example;
    if (throws) return trial.expectThrow(() => trial.sandbox.call(args).value, throws);
    const reply = trial.sandbox.call(args, leaves !== undefined);
    const exact = exactly(reply);
    const { draw } = this.options;
    if ("returns" in example && !equal(returns, exact.value, tolerance)) {
      trial.expect(exact.value, returns, {
        tolerance,
        drawing: draw?.(clone(args), reply.value, returns),
      });
    }
    if (holds) {
      const { value } = reply;
      const judgement = holds(clone(value) as Result<Type>, ...clone(args));
      requireHolds(trial, judgement, value, draw && (() => draw(clone(args), value, undefined)));
    }
    if (leaves) trial.expectArguments(exact.args, leaves, tolerance);
    if (prints !== undefined) trial.expectPrinted(prints);
  }
}

/** A function that students export from `file`: a path in their project, such as "src/queue". */
export function exported<Type extends AnyFunction = AnyFunction>(
  file: string,
  name: string,
  options?: FunctionOptions<Type>,
): FunctionSubject<Type>;
/** Any other export, such as a constant or an object, which a `scenario` can check. */
export function exported<Type>(
  file: string,
  name: string,
  options?: SubjectOptions,
): BaseSubject<Type>;
export function exported(
  file: string,
  name: string,
  options: FunctionOptions<AnyFunction> = {},
): FunctionSubject<AnyFunction> {
  refuseUnknownOptions(`The subject ${name}`, options, SUBJECT);
  return new FunctionSubject(file, name, options);
}
