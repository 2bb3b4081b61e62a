// `describe`, `it` and the hooks, with the modifiers that jest and vitest chain to them.
import { rowsOf, type Row } from "./each.js";
import { isObject, setup, withLazy, type AnyFunction, type Fields } from "./session.js";
import { addGroup, addHook, addTest, type HookName, type TestOptions } from "./tree.js";

type Declare = (title: unknown, options: TestOptions, body: AnyFunction | undefined) => unknown;

const MODIFIERS: Record<string, TestOptions> = {
  only: { isFocused: true },
  skip: { mode: "skip" },
  todo: { mode: "never" },
  fails: { fails: true },
  failing: { fails: true },
  // Tests always run one at a time, in the order of the file.
  concurrent: {},
  sequential: {},
  shuffle: {},
};

/** Takes (body, timeout), (body, options) and (options, body). */
function bodyAndOptions(rest: unknown[]): [AnyFunction | undefined, TestOptions] {
  const body = rest.find((each) => typeof each === "function") as AnyFunction | undefined;
  const timeout = rest.find((each) => typeof each === "number");
  const given: Fields = rest.find((each) => typeof each === "object" && isObject(each)) ?? {
    timeout,
  };
  const modifiers = Object.keys(MODIFIERS).map((name) => given[name] && MODIFIERS[name]);
  return [body, Object.assign({ timeoutMs: given.timeout, retries: given.retry }, ...modifiers)];
}

/** Under jest, a parameter beyond the row's values is `done`. */
function withRow(body: AnyFunction, { args }: Row): AnyFunction {
  const takesDone = setup.runner === "jest" && body.length > args.length;
  return takesDone ? (done) => body(...args, done) : () => body(...args);
}

export function chain(
  declare: Declare,
  options: TestOptions = {},
  more: Record<string, (options: TestOptions) => unknown> = {},
): AnyFunction & Fields {
  const declarer = (title: unknown, ...rest: unknown[]): void => {
    const [body, own] = bodyAndOptions(rest);
    declare(title, { ...options, ...own }, body);
  };
  const modified = (change: TestOptions): unknown =>
    chain(
      declare,
      {
        ...options,
        ...change,
        mode: options.mode === "never" ? "never" : (change.mode ?? options.mode),
      },
      more,
    );
  const overRows =
    (bind: (body: AnyFunction, row: Row) => AnyFunction) =>
    (table: unknown, ...cells: unknown[]) =>
    (title: unknown, ...rest: unknown[]): void => {
      const [body, own] = bodyAndOptions(rest);
      const template = typeof title === "function" ? title.name : String(title);
      for (const row of rowsOf(table, cells))
        declare(row.title(template), { ...options, ...own }, body && bind(body, row));
    };
  Object.assign(declarer, {
    each: overRows(withRow),
    for: overRows(
      (body, { whole }) =>
        (context) =>
          body(whole, context),
    ),
    skipIf: (condition: unknown) => modified(condition ? { mode: "never" } : {}),
    runIf: (condition: unknown) => modified(condition ? {} : { mode: "never" }),
  });
  const modifiers = Object.entries(MODIFIERS).map(([name, change]) => [
    name,
    () => modified(change),
  ]);
  const further = Object.entries(more).map(([name, make]) => [name, () => make(options)]);
  return withLazy(declarer, Object.fromEntries([...modifiers, ...further]));
}

export function hookDeclarer(name: HookName): AnyFunction {
  return (run: unknown, timeoutMs?: number) => addHook(name, run, timeoutMs);
}

/** What jest and vitest have in common. */
export function declarers(it = chain(addTest)): Fields {
  const describe = chain((title, options, body) =>
    addGroup(title, options, body && (() => body(it))),
  );
  const hooks = (["beforeAll", "afterAll", "beforeEach", "afterEach"] as const).map((name) => [
    name,
    hookDeclarer(name),
  ]);
  return withLazy(
    { describe, it, test: it, ...Object.fromEntries(hooks) },
    {
      xdescribe: () => describe.skip,
      fdescribe: () => describe.only,
      xit: () => it.skip,
      xtest: () => it.skip,
      fit: () => it.only,
    },
  );
}
