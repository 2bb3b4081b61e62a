import { posix } from "node:path";
import { refuseUnknownOptions, type OptionNames } from "../../base/unknown-options.js";
import type { ProgramInput, ProgramOutput } from "../../sandbox/host/run-program.js";
import type { Export, SubjectOptions } from "../../sandbox/host/subject.js";
import { clone } from "../../sandbox/values/clone.js";
import { fixedCases, generatedCases, type Given } from "../judges/cases.js";
import type { Check, CheckOptions } from "../judges/check.js";
import { judgeProgram, judgeProgramLikeSolution } from "../judges/program.js";
import type { ProgramExample } from "../judges/program-expectations.js";
import type { Judgement } from "../judges/trial.js";
import { makeCheck } from "./make-check.js";
import { moduleName } from "./module-name.js";
import { checkOptions } from "./options.js";

export type ProgramOptions = Pick<SubjectOptions, "part" | "constants">;

/** Each field as it is, or as a function of the generated values. */
type FromValues<Fields, Values extends unknown[]> = {
  [Name in keyof Fields]?: Fields[Name] | ((...values: Values) => Fields[Name]);
};

export interface GeneratedRuns<Values extends unknown[]>
  extends CheckOptions, FromValues<ProgramInput, Values> {
  given: Given<Values>;
  /** How many inputs to generate. 30, unless given. */
  runs?: number;
  /** Lists of values that are always tried, before the generated ones. */
  examples?: NoInfer<Values>[];
}

export interface ProgramProperty<Values extends unknown[]>
  extends
    GeneratedRuns<Values>,
    FromValues<Omit<ProgramExample, "holds" | keyof ProgramInput>, Values> {
  holds?(output: ProgramOutput, ...values: Values): Judgement;
}

export interface ProgramLikeness<Values extends unknown[]>
  extends GeneratedRuns<Values>, FromValues<{ writes: string[] }, Values> {}

/** Each run is a fresh load, which costs more than a call. */
const DEFAULT_RUNS = 30;

const SUBJECT: OptionNames<ProgramOptions> = { part: true, constants: true };
const INPUT: OptionNames<ProgramInput> = { args: true, stdin: true, files: true };
const EXPECTED = {
  prints: true,
  printsError: true,
  exitCode: true,
  writes: true,
  holds: true,
} as const;
const EXAMPLE: OptionNames<ProgramExample> = { ...INPUT, ...EXPECTED };
const GENERATED = { ...INPUT, given: true, runs: true, examples: true } as const;

const isText = (value: unknown): value is string => typeof value === "string";
const isPattern = (value: unknown): boolean => isText(value) || value instanceof RegExp;
const isPath = (path: unknown): boolean =>
  isText(path) && posix.normalize(path) === path && !/^(\/|\.\.?(\/|$))|\\|\/$/.test(path);
const isTable = (value: unknown, fits: (content: unknown) => boolean): boolean =>
  value?.constructor === Object &&
  Object.entries(value).every(([path, each]) => isPath(path) && fits(each));

const SHAPES: Record<keyof ProgramExample, [fits: (value: unknown) => boolean, shape: string]> = {
  args: [
    (value) => Array.isArray(value) && value.every(isText),
    'a list of texts, such as ["-n", "3"]',
  ],
  stdin: [isText, "text"],
  files: [(value) => isTable(value, isText), 'texts by path, such as { "data/in.txt": "…" }'],
  prints: [isPattern, "text or a pattern"],
  printsError: [isPattern, "text or a pattern"],
  exitCode: [
    (value) => Number.isInteger(value) || value === "nonzero" || value === "any",
    'a number, "nonzero" or "any"',
  ],
  writes: [
    (value) => isTable(value, (each) => each === null || isPattern(each)),
    'texts by path, such as { "out.txt": "…" }',
  ],
  holds: [(value) => typeof value === "function", "a function"],
};

function checked<Example extends ProgramExample>(title: string, example: Example): Example {
  for (const [name, [fits, shape]] of Object.entries(SHAPES)) {
    const value: unknown = Reflect.get(example, name);
    if (value !== undefined && !fits(value))
      throw new Error(`"${title}" needs "${name}" as ${shape}.`);
  }
  return example;
}

function requireExpectation(title: string, options: object): void {
  const names = Object.keys(EXPECTED);
  if (names.some((name) => Reflect.get(options, name) !== undefined)) return;
  throw new Error(`"${title}" asserts nothing. Give it one of: ${names.join(", ")}.`);
}

/** The named options, with each function among them called on the generated values. */
function workedOut<Fields>(options: object, names: object, values: unknown[]): Fields {
  const entries = Object.keys(names).map((name) => {
    const option: unknown = Reflect.get(options, name);
    return [name, typeof option === "function" ? option(...clone(values)) : option];
  });
  return Object.fromEntries(entries) as Fields;
}

export class ProgramSubject implements Export {
  readonly kind = "function";
  readonly file: string;
  readonly name: string;

  constructor(
    file: string,
    readonly options: ProgramOptions,
  ) {
    this.file = moduleName(file);
    this.name = posix.basename(this.file);
  }

  showCall(): string {
    return this.file;
  }

  /** The same program with other options, such as another part. */
  with(options: ProgramOptions): ProgramSubject {
    return program(this.file, { ...this.options, ...options });
  }

  example(title: string, options: CheckOptions & ProgramExample): Check {
    checkOptions(title, options, EXAMPLE);
    return this.#examples(title, options, [options]);
  }

  examples(title: string, options: CheckOptions & { cases: ProgramExample[] }): Check {
    checkOptions(title, options, { cases: true });
    if (!options.cases?.length) throw new Error(`"${title}" has no cases, so it asserts nothing.`);
    for (const example of options.cases)
      refuseUnknownOptions(`A case of "${title}"`, example, EXAMPLE);
    return this.#examples(title, options, options.cases);
  }

  #examples(title: string, options: CheckOptions, cases: ProgramExample[]): Check {
    for (const example of cases) requireExpectation(title, checked(title, example));
    const judge = judgeProgram(this, fixedCases([...cases.keys()]), (index) => cases[index]);
    return makeCheck(this, title, options, judge);
  }

  property<Values extends unknown[]>(title: string, options: ProgramProperty<Values>): Check {
    checkOptions(title, options, { ...GENERATED, ...EXPECTED });
    requireExpectation(title, options);
    const { holds, ...fields } = options;
    const exampleFor = (values: Values): ProgramExample =>
      checked(title, {
        ...workedOut<ProgramExample>(fields, EXAMPLE, values),
        holds: holds && ((output: ProgramOutput) => holds(output, ...clone(values))),
      });
    return makeCheck(
      this,
      title,
      options,
      judgeProgram(this, generatedCases(options, DEFAULT_RUNS), exampleFor),
    );
  }

  /** Prints and exits as the solution does, and leaves the files that `writes` lists as it does. */
  behavesLikeSolution<Values extends unknown[]>(
    title: string,
    options: ProgramLikeness<Values>,
  ): Check {
    checkOptions(title, options, { ...GENERATED, writes: true });
    const inputFor = (values: Values): ProgramInput & { writes: string[] } => {
      const { writes = [] } = workedOut<{ writes?: string[] }>(options, { writes: true }, values);
      if (!Array.isArray(writes) || !writes.every(isPath))
        throw new Error(`"${title}" needs "writes" as a list of paths, such as ["out.txt"].`);
      return { ...checked(title, workedOut<ProgramInput>(options, INPUT, values)), writes };
    };
    return makeCheck(
      this,
      title,
      options,
      judgeProgramLikeSolution(this, generatedCases(options, DEFAULT_RUNS), inputFor),
    );
  }
}

/** A file of the student's that is run as `node file` would run it. */
export function program(file: string, options: ProgramOptions = {}): ProgramSubject {
  refuseUnknownOptions(`The program ${file}`, options, SUBJECT);
  return new ProgramSubject(file, options);
}
