// The groups, tests and hooks that a file declares, whichever runner's words it uses.
import type { Declared } from "./protocol.js";
import { setup, type AnyFunction, type Fields } from "./session.js";
import { currentStack } from "./stacks.js";

export interface TestOptions {
  /** "skip" is turned on by `runSkipped`, and "never" is not. */
  mode?: "skip" | "never";
  isFocused?: boolean;
  /** It passes if it fails. */
  fails?: boolean;
  timeoutMs?: number;
  retries?: number;
  /** The file that declared it, where several files share the root. */
  file?: string;
}

export interface Hook {
  run: AnyFunction;
  timeoutMs?: number;
  /** The group that declared the hook. */
  group?: TestGroup;
}

export type HookName = "beforeAll" | "afterAll" | "beforeEach" | "afterEach";

export interface Test extends Declared {
  parent: TestGroup;
  options: TestOptions;
  run: AnyFunction;
}

export interface TestGroup extends Declared {
  parent?: TestGroup;
  options: TestOptions;
  children: (TestGroup | Test)[];
  hooks: Record<HookName, Hook[]>;
  /** What mocha's tests and hooks share as `this`. */
  context: Fields;
  /** Its body, where the runner calls that after the body around it has ended. */
  declare?: AnyFunction;
}

/** Enough to reach the test file through `each`, and through a helper or two. */
const FRAMES_TO_DECLARATION = 7;

export function newGroup(titles: string[], options: TestOptions, parent?: TestGroup): TestGroup {
  const hooks = { beforeAll: [], afterAll: [], beforeEach: [], afterEach: [] };
  const context = Object.create(parent?.context ?? Object.prototype) as Fields;
  return { titles, stack: "", parent, options, children: [], hooks, context };
}

export const root = newGroup([], {});
export const focused: Declared[] = [];
/** The group whose body is running. There is none once the tests have begun. */
let declaring: TestGroup | undefined = root;

export function isDeclaring(): boolean {
  return declaring !== undefined;
}

export function currentGroup(): TestGroup {
  if (declaring) return declaring;
  throw new Error("A test, a group or a hook cannot be declared inside a running test.");
}

function titleOf(title: unknown): string {
  return typeof title === "function" ? title.name || "<anonymous>" : String(title);
}

function declared(title: unknown, { isFocused }: TestOptions): Declared {
  const titles = [...currentGroup().titles, titleOf(title)];
  const place = { titles, stack: currentStack(FRAMES_TO_DECLARATION) };
  if (isFocused) focused.push(place);
  return place;
}

/** A test without a body is only a reminder, and never runs. */
export function addTest(title: unknown, given: TestOptions, run: AnyFunction | undefined): Test {
  const parent = currentGroup();
  const options: TestOptions = run ? given : { ...given, mode: "never" };
  const test = { ...declared(title, options), parent, options, run: run! };
  parent.children.push(test);
  return test;
}

export function addGroup(title: unknown, options: TestOptions, body?: AnyFunction): TestGroup {
  const parent = currentGroup();
  const titles = [...parent.titles, titleOf(title)];
  if (options.isFocused) declared(title, options);
  const group = newGroup(titles, options, parent);
  parent.children.push(group);
  if (setup.runner === "vitest") group.declare = body;
  else if (body) {
    declaring = group;
    try {
      const result: unknown = body(group);
      if (setup.runner === "node:test") group.declare = () => result;
    } finally {
      declaring = parent;
    }
  }
  return group;
}

export function addHook(name: HookName, run: unknown, timeoutMs?: number): void {
  if (typeof run !== "function") throw new TypeError(`${name} needs a function.`);
  const group = currentGroup();
  group.hooks[name].push({ run: run as AnyFunction, timeoutMs, group });
}

/** Runs the bodies that have waited, and ends declaring. */
export async function finishDeclaring(group = root): Promise<void> {
  declaring = group;
  if (group.declare) await group.declare(group);
  for (const child of group.children) if ("children" in child) await finishDeclaring(child);
  declaring = undefined;
}

/** The groups around a test or a group, outermost first. */
export function groupsAround({ parent }: Test | TestGroup): TestGroup[] {
  return parent ? [...groupsAround(parent), parent] : [];
}

export function isSkipped(test: Test): boolean {
  const modes = [...groupsAround(test), test].map(({ options }) => options.mode);
  return modes.includes("never") || (modes.includes("skip") && !setup.runSkipped);
}

/** The test's own value of an option, or that of the nearest group which has one. */
export function inherited<Name extends "timeoutMs" | "retries" | "file">(
  of: Test | TestGroup,
  name: Name,
): TestOptions[Name] {
  return of.options[name] ?? (of.parent && inherited(of.parent, name));
}
