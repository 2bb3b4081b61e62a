// Snapshot matchers. They only compare: a snapshot that was never stored cannot be judged.
import { attempt, TestFailure, Unavailable } from "./attempt.js";
import { isObject, setup, type AnyFunction, type Fields } from "./session.js";
import { onlyControls } from "./spy-controls.js";
import { beforeEveryTest } from "./steps.js";

/** The parts of a runner's own library that snapshots need. */
export interface SnapshotTools {
  format(value: unknown, options: Fields): string;
  plugins: Fields;
  equals(a: unknown, b: unknown, testers: AnyFunction[]): boolean;
  iterableEquality: AnyFunction;
  subsetEquality: AnyFunction;
}

const NEW = "\0new";

const serializers: unknown[] = [];
/** How many snapshots of each name the file has taken. */
const counts = new Map<string, number>();
const countedBy = new WeakMap<object, string[]>();

export function addSnapshotSerializer(plugin: unknown): void {
  serializers.unshift(plugin);
}

// A test that is tried again takes its snapshots again.
beforeEveryTest.push(({ test }) => {
  for (const name of countedBy.get(test!) ?? []) counts.set(name, counts.get(name)! - 1);
  countedBy.set(test!, []);
});

export function storedSnapshot(name: string): string {
  counts.set(name, (counts.get(name) ?? 0) + 1);
  countedBy.get(attempt.test!)?.push(name);
  return stored(`${name} ${counts.get(name)}`);
}

function stored(key: string): string {
  if (Object.hasOwn(setup.snapshots, key)) return setup.snapshots[key]!;
  if (setup.allowsNewSnapshots) return NEW;
  throw new Unavailable(`the stored snapshot "${key}"`);
}

const spySerializer = {
  test: (value: unknown) => onlyControls(value)._isMockFunction === true,
  serialize(
    spy: unknown,
    config: Fields,
    indent: string,
    depth: number,
    refs: unknown,
    print: AnyFunction,
  ): string {
    const { mock, getMockName } = onlyControls(spy);
    const name = /^(jest|vi)\.fn\(\)$/.test(getMockName()) ? "" : ` ${getMockName()}`;
    if (mock.calls.length === 0) return `[MockFunction${name}]`;
    const inner = indent + config.indent;
    const field = (key: string): string =>
      `${inner}"${key}": ${print(mock[key], config, inner, depth, refs)},\n`;
    return `[MockFunction${name}] {\n${field("calls")}${field("results")}${indent}}`;
  },
};

/** An inline snapshot is indented like the code around it. */
function unindented(snapshot: string): string {
  const [, indent] = /^([^\S\n]*)\S/m.exec(snapshot) ?? [];
  const lines = snapshot.split("\n");
  const isBlock = lines.length > 2 && lines[0]!.trim() === "" && lines.at(-1)!.trim() === "";
  return indent && isBlock ? lines.map((line) => line.slice(indent.length)).join("\n") : snapshot;
}

/** The value with the matchers of `shape` in their places, as it was stored. */
function merged(value: unknown, shape: unknown): unknown {
  if (!isObject(value) || !isObject(shape) || "$$typeof" in shape) return shape;
  const copy: Fields = Array.isArray(value) ? [...value] : { ...value };
  for (const key of Object.keys(shape)) copy[key] = merged(copy[key], shape[key]);
  return copy;
}

const tidy = (text: string): string => text.replace(/\r\n?/g, "\n").trim();

export function requireSnapshot(
  expected: string,
  ...forms: string[]
): { pass: true; message: () => string } {
  if (expected === NEW || forms.map(tidy).includes(tidy(expected)))
    return { pass: true, message: () => "" };
  const failure = new TestFailure("The value differs from its snapshot.");
  throw Object.assign(failure, { expected: tidy(expected), actual: tidy(forms[0]!) });
}

export function snapshotMatchers(
  tools: SnapshotTools,
  isJest: boolean,
): Record<string, AnyFunction> {
  function compare(context: Fields, value: unknown, expected: unknown, shape?: unknown): unknown {
    if (context.isNot) throw new Error('Snapshot matchers cannot be used with "not".');
    if (typeof expected !== "string")
      throw new Unavailable("an inline snapshot that has been filled in");
    if (shape && !tools.equals(value, shape, [tools.iterableEquality, tools.subsetEquality]))
      throw new TestFailure("The value lacks the properties that its snapshot asks for.");
    const plugins = [
      ...serializers,
      tools.plugins.Immutable,
      tools.plugins.AsymmetricMatcher,
      spySerializer,
    ];
    const write = (isOld: boolean): string =>
      tools.format(shape ? merged(value, shape) : value, {
        ...{ plugins, escapeRegex: true, printFunctionName: false },
        ...{ escapeString: isOld, printBasicPrototype: isOld },
      });
    // Until version 29, jest wrote `Object {` and escaped quotes.
    const mayBeOld = isJest && /(Object \{|Array \[|\\")/.test(expected);
    return requireSnapshot(expected, write(false), ...(mayBeOld ? [write(true)] : []));
  }
  const fromFile = (hint: unknown): string => {
    const { titles } = attempt.test ?? attempt.group;
    const name = titles.join(isJest ? " " : " > ");
    return storedSnapshot(hint ? `${name}${isJest ? ": " : " > "}${hint}` : name);
  };
  const inline = (snapshot: unknown): unknown =>
    typeof snapshot === "string" ? unindented(snapshot) : undefined;
  function thrownBy(context: Fields, subject: unknown): unknown {
    let error = subject;
    if (!context.promise) {
      try {
        (subject as AnyFunction)();
        error = undefined;
      } catch (thrown) {
        error = thrown;
      }
    }
    if (error === undefined) throw new TestFailure("The function did not throw.");
    return isJest ? (error as Error).message : error;
  }
  return {
    toMatchSnapshot(value, ...args) {
      const shape = isObject(args[0]) ? args.shift() : undefined;
      return compare(this, value, fromFile(args[0]), shape);
    },
    toMatchInlineSnapshot(value, ...args) {
      const shape = isObject(args[0]) ? args.shift() : undefined;
      return compare(this, value, inline(args[0]), shape);
    },
    toThrowErrorMatchingSnapshot(subject, hint) {
      return compare(this, thrownBy(this, subject), fromFile(hint));
    },
    toThrowErrorMatchingInlineSnapshot(subject, snapshot) {
      return compare(this, thrownBy(this, subject), inline(snapshot));
    },
    async toMatchFileSnapshot(value, path) {
      const expected = stored(`file ${path}`);
      return typeof value === "string"
        ? requireSnapshot(expected, value)
        : compare(this, value, expected);
    },
  };
}
