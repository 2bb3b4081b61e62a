import { posix } from "node:path";
import type fc from "fast-check";
import {
  refuseUnknownOptions,
  UnknownOptionError,
  type OptionNames,
} from "../../base/unknown-options.js";
import { StudentFault } from "../../sandbox/host/fault.js";
import type { OpenSandbox } from "../../sandbox/host/open-sandbox.js";
import { exactly } from "../../sandbox/host/replies.js";
import type { AnyClass, AnyFunction, Result, SubjectOptions } from "../../sandbox/host/subject.js";
import { clone } from "../../sandbox/values/clone.js";
import type { Cases, Given } from "../judges/cases.js";
import type { Check, CheckOptions } from "../judges/check.js";
import { likeSolution, type LikenessOptions, type Move } from "../judges/like-solution.js";
import { sequenceCases, type Sequence, type MethodCall } from "../judges/sequence-cases.js";
import {
  requireHolds,
  type ExpectedError,
  type Judgement,
  type ActiveTrial,
} from "../judges/trial.js";
import { BaseSubject, LIKENESS, ruleTitle, showArguments } from "./base-subject.js";
import { makeCheck } from "./make-check.js";
import { moduleName } from "./module-name.js";
import { checkOptions, requireFunctions, SUBJECT_OPTIONS, type VerbOptions } from "./options.js";

/** Every object inherits members such as `toString`, and a table keyed by method must allow that. */
type OrInherited<Name, Entry> =
  Entry | (Name extends "toString" | "valueOf" ? object[Name & keyof object] | AnyFunction : never);
type AsMethod<Member> = Member extends AnyFunction ? Member : () => Member;

export interface ClassOptions<Type extends AnyClass> extends SubjectOptions {
  /** The text between a call's brackets, where an adapter has changed the arguments. */
  showArguments?: { new?: (...args: ConstructorParameters<Type>) => string } & {
    [Name in keyof InstanceType<Type>]?: (
      ...args: Parameters<AsMethod<InstanceType<Type>[Name]>>
    ) => string;
  };
}

/** What is known when one call in a sequence is judged. */
export interface CallContext<Type extends AnyClass, Method extends AnyFunction, Model> {
  args: Parameters<Method>;
  /** This object's constructor arguments. */
  createdWith: ConstructorParameters<Type>;
  /** How often this method was called on this object before. */
  nth: number;
  /** What it returned the last time. */
  previous: Result<Method> | undefined;
  /** This object's model, which `returns` and `updates` may change. */
  model: Model;
}

/** How a method is called, and what must come of it. With no expectation it is only called. */
export interface CallRule<Type extends AnyClass, Method extends AnyFunction, Model> {
  given?: Readonly<Given<Parameters<Method>>>;
  /** How often it is picked, relative to the other methods. 1, unless given. */
  weight?: number;
  /** It is a field or a getter, which is read and not called. */
  isProperty?: boolean;
  returns?(call: CallContext<Type, Method, Model>): Result<Method>;
  holds?(result: Result<Method>, call: CallContext<Type, Method, Model>): Judgement;
  /** The error that this call must cause, or false for none. */
  throws?(call: CallContext<Type, Method, Model>): ExpectedError | false;
  /** Changes the model, after the call has been judged. */
  updates?(call: CallContext<Type, Method, Model>): void;
}

export interface SequenceOptions<Type extends AnyClass, Model = undefined> extends CheckOptions {
  create?: Readonly<Given<ConstructorParameters<Type>>>;
  /** Makes the grader's own account of one new object. */
  model?(...args: ConstructorParameters<Type>): Model;
  calls: {
    [Name in keyof InstanceType<Type>]?: OrInherited<
      Name,
      CallRule<Type, AsMethod<InstanceType<Type>[Name]>, Model>
    >;
  };
  /** How many objects take turns. 2, unless given. */
  objects?: number;
  /** Calls in the longest sequence. 40, unless given. */
  length?: number;
  /** How many sequences to try. 30, unless given. */
  runs?: number;
  tolerance?: number;
}

type AnyRule = CallRule<AnyClass, AnyFunction, unknown>;
type AnyOptions = SequenceOptions<AnyClass, unknown>;

const SUBJECT: OptionNames<ClassOptions<AnyClass>> = { ...SUBJECT_OPTIONS, showArguments: true };
const CALLS = { create: true, calls: true, objects: true, length: true, runs: true } as const;
const SEQUENCES: VerbOptions<AnyOptions> = { ...CALLS, model: true, tolerance: true };
const CALL = { given: true, weight: true, isProperty: true } as const;
const RULE: OptionNames<AnyRule> = {
  ...CALL,
  returns: true,
  holds: true,
  throws: true,
  updates: true,
};
/** The rules that `sequences` judges by. Other verbs may share them, and use only their calls. */
const judgedRules = new WeakSet<AnyRule>();

/** Checks a verb's options and its rules. It returns the options, without the class's types. */
function checked(title: string, given: object, names: Record<string, true>): AnyOptions {
  const options = given as AnyOptions;
  checkOptions(title, options, names);
  for (const [name, rule] of rulesOf(options)) {
    refuseUnknownOptions(`The rule for ${name} in "${title}"`, rule, RULE);
    requireFunctions(name, rule);
  }
  return options;
}

/**
 * Refuses expectations in the rules of a verb that would ignore them. That waits until the whole
 * grader has run, since a `sequences` that is made later may share the rules and judge by them.
 */
function refusingExpectations(check: Check, options: AnyOptions): Check {
  function confirm(): void {
    for (const [name, rule] of rulesOf(options)) {
      const option = Object.keys(rule).find((each) => !Object.hasOwn(CALL, each));
      if (option === undefined || judgedRules.has(rule)) continue;
      const cure = "Only `sequences` judges by it. Remove it, or use that verb.";
      throw new UnknownOptionError(`The rule for ${name} in "${check.title}"`, option, cure);
    }
  }
  return { ...check, confirm };
}

export class ClassSubject<Type extends AnyClass> extends BaseSubject<Type> {
  readonly kind = "class";
  declare readonly options: ClassOptions<Type>;

  showCall(member: string, args: unknown[]): string {
    const custom = new Map(Object.entries(this.options.showArguments ?? {})).get(member);
    const text = custom ? (custom as AnyFunction)(...args) : showArguments(args);
    return `${member === "new" ? `new ${this.name}` : member}(${text})`;
  }

  /** The same export with other options, such as other constants. */
  with<Other extends AnyClass = Type>(options: ClassOptions<Other>): ClassSubject<Other> {
    refuseUnknownOptions(`The subject ${this.name}`, options, SUBJECT);
    return new ClassSubject(this.file, this.name, { ...this.options, ...options });
  }

  /** Makes generated calls on several objects in turn, and judges each by its method's rule. */
  sequences<Model = undefined>(title: string, options: SequenceOptions<Type, Model>): Check {
    const general = checked(title, options, SEQUENCES);
    for (const rule of rulesOf(general).values()) judgedRules.add(rule);
    if (![...rulesOf(general).values()].some((rule) => rule.returns ?? rule.holds ?? rule.throws)) {
      throw new Error(
        `"${title}" asserts nothing. Give one of its calls: returns, holds or throws.`,
      );
    }
    const run = (trial: ActiveTrial<Type>, sequence: Sequence): void =>
      judgeSequence(trial, sequence, general);
    return this.search(title, options, { cases: casesOf(general), run });
  }

  /** Every call in a generated sequence returns or throws as it does in the solution. */
  behavesLikeSolution(title: string, options: SequenceOptions<Type> & LikenessOptions): Check {
    const general = checked(title, options, { ...CALLS, ...LIKENESS });
    const moves = (sandbox: OpenSandbox<Type>, sequence: Sequence): Move[] =>
      movesOf(sandbox, sequence, general);
    const judge = likeSolution(this, casesOf(general), moves, options);
    return refusingExpectations(makeCheck(this, title, options, judge), general);
  }

  /** Fails if any call in a generated sequence uses a built-in, such as "Array.prototype.sort". */
  neverCalls(builtIns: string | string[], options: SequenceOptions<Type>): Check {
    const general = checked(ruleTitle(builtIns), options, CALLS);
    const check = this.forbidding(builtIns, options, casesOf(general), (trial, sequence) => {
      for (const move of movesOf(trial.sandbox, sequence, general)) {
        try {
          move();
        } catch (error) {
          // A generated call may be one that the class is meant to refuse.
          if (!(error instanceof StudentFault && error.event.kind === "threw")) throw error;
        }
      }
    });
    return refusingExpectations(check, general);
  }
}

function rulesOf(options: AnyOptions): Map<string, AnyRule> {
  return new Map(Object.entries(options.calls as Record<string, AnyRule>));
}

function casesOf(options: AnyOptions): Cases<Sequence> {
  const { objects = 2, length = 40, runs = 30, create = [] } = options;
  const methods = new Map<string, { given: fc.Arbitrary<unknown>[]; weight: number }>();
  for (const [name, rule] of rulesOf(options)) {
    methods.set(name, { given: [...(rule.given ?? [])], weight: rule.weight ?? 1 });
  }
  return sequenceCases({ objects, length, runs, create: [...create], methods });
}

function movesOf<Type>(
  sandbox: OpenSandbox<Type>,
  sequence: Sequence,
  options: AnyOptions,
): Move[] {
  const objects: object[] = [];
  const rules = rulesOf(options);
  const moveFor =
    ({ object, method, args }: MethodCall): Move =>
    () => {
      const remote = (objects[object] ??= sandbox.construct(sequence.created[object]!));
      if (rules.get(method)!.isProperty) return sandbox.readMember(remote, method);
      return sandbox.callMethod(remote, method, args);
    };
  return sequence.steps.map(moveFor);
}

function judgeSequence<Type>(
  trial: ActiveTrial<Type>,
  sequence: Sequence,
  options: AnyOptions,
): void {
  const rules = rulesOf(options);
  const moves = movesOf(trial.sandbox, sequence, options);
  const objects = sequence.created.map((createdWith) => ({
    createdWith,
    model: options.model?.(...clone(createdWith)),
    history: new Map<string, { nth: number; previous: unknown }>(),
  }));
  sequence.steps.forEach(({ object, method, args }, index) => {
    const { createdWith, model, history } = objects[object]!;
    const { nth, previous } = history.get(method) ?? { nth: 0, previous: undefined };
    const call = { args: clone(args), createdWith, nth, previous, model };
    const rule = rules.get(method)!;
    const error = rule.throws?.(call);
    if (error) return trial.expectThrow(() => moves[index]!().value, error);
    const reply = moves[index]!();
    const { value } = reply;
    if (rule.returns)
      trial.expect(exactly(reply).value, rule.returns(call), { tolerance: options.tolerance });
    if (rule.holds) requireHolds(trial, rule.holds(value, call), value);
    rule.updates?.(call);
    history.set(method, { nth: nth + 1, previous: value });
  });
}

/** A class that students export from `file`. It has the file's name, unless another is given. */
export function exportedClass<
  Type extends AnyClass = new (...args: unknown[]) => Record<string, AnyFunction>,
>(
  file: string,
  name: string = posix.basename(moduleName(file)),
  options: ClassOptions<Type> = {},
): ClassSubject<Type> {
  refuseUnknownOptions(`The subject ${name}`, options, SUBJECT);
  return new ClassSubject(file, name, options);
}
