// Takes part in a run of `node --test`, which starts a process for each file.
import { createHook } from "node:async_hooks";
import { ChildProcess, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { canary, guardInstalledChai, guardModules } from "./assertions.js";
import { keepCode } from "./code-cache.js";
import { describeConfig, DROPPED_FLAGS, nodeFlags } from "./config.js";
import { forbid, guardLibrary, guardRealm, loading, noteIfStudent } from "./guard.js";
import {
  close,
  currentFrames,
  end,
  fail,
  finish,
  watchForStuck,
  step,
  takeOverProcess,
  watchExit,
} from "./reporting.js";
import {
  clearTimeout,
  existsSync,
  getPrototypeOf,
  isObject,
  isPassedOver,
  keyIn,
  laidPath,
  leave,
  note,
  ownerOf,
  plan,
  readFileSync,
  send,
  setTimeout,
  wrap,
  type Fields,
} from "./session.js";

/** A file that keeps its process alive may still declare a test, for this long after the last. */
const QUIET_MS = 5_000;
/** The same, once it has declared as many tests as it did with the solution. */
const QUIET_WHEN_COMPLETE_MS = 50;

function describeNode(): void {
  const { setup, differences, timeoutMs } = nodeFlags();
  describeConfig([], setup, { timeoutMs }, differences);
}

/** Node's own runner finds the files. They are then run here, one at a time and in its order. */
function runEachFile(): void {
  if (plan.isSurvey) describeNode();
  const named = process.argv
    .slice(1)
    .filter(
      (path) => existsSync(path) || (/[*?{]/.test(path) && !process.version.startsWith("v20.")),
    );
  if (process.argv.length > 1 && named.length === 0) finish();
  process.argv.splice(1, Infinity, ...named);
  wrap(ChildProcess.prototype, "spawn", (spawn, [options]) => {
    const [, ...args] = options!.args as string[];
    if (!options!.envPairs.some((pair: string) => pair.startsWith("NODE_TEST_CONTEXT=")))
      return spawn();
    const file = laidPath(resolve(args.at(-1)!)) ?? "";
    if (!isPassedOver(file)) {
      step("load", file);
      const env = { ...process.env, NODE_TEST_CONTEXT: "child-v8" };
      const { status, signal } = spawnSync(
        process.execPath,
        args.filter((word) => !DROPPED_FLAGS.test(word)),
        { env, stdio: "inherit" },
      );
      if (status !== 0) leave(signal === "SIGKILL" ? 137 : 1);
    }
    options!.args = [process.execPath, "--version"];
    return spawn();
  });
  process.on("exit", finish);
}

/** Node wraps what a test threw in an error of its own. */
function thrownBy({ error }: Fields): unknown {
  return error?.code === "ERR_TEST_FAILURE" &&
    "cause" in error &&
    /testCode|hook|uncaught|unhandled/.test(error.failureType)
    ? error.cause
    : error;
}

function runFile(file: string): void {
  const keys = new Map<Fields, string>();
  const counts = new Map<Fields, number>();
  const waiting = new Set<Fields>();
  const isGroup = (node: Fields): boolean => node.reportedType === "suite";
  const titlesOf = (node: Fields): string[] =>
    node.parent ? [...titlesOf(node.parent), node.name] : [];
  const timeoutOf = ({ timeout }: Fields): number | undefined => timeout ?? undefined;
  let running: Fields | undefined;
  let quiet: NodeJS.Timeout | undefined;
  let hasEnded = false;
  let declared = 0;
  let latestKey = "";

  function closeFile(): void {
    try {
      canary();
      note("canary", "");
    } catch {
      // This is the test that must fail.
    }
    close(file);
    keepCode();
    leave();
  }

  function declare(create: () => unknown, args: unknown[], parent: Fields): unknown {
    const key = keyIn(keys.get(parent) ?? "", counts.get(parent) ?? 0);
    counts.set(parent, (counts.get(parent) ?? 0) + 1);
    const stack = currentFrames();
    const given: Fields = {
      ...(args.slice(1, 3).find((each) => isObject(each) && typeof each !== "function") as Fields),
      ...(args[4] as Fields),
    };
    const skip = isPassedOver(file, key) || (plan.runSkipped ? undefined : given.skip);
    // A group runs its body while it is being made, so its key must be known by then.
    nextKey = key;
    args[4] = { ...(args[4] as Fields), skip, only: undefined, concurrency: undefined };
    const node = create() as Fields;
    const place = { file, key, titles: titlesOf(node), stack };
    if (given.only) send({ kind: "focused", ...place });
    if (!isGroup(node)) send({ kind: "test", ...place });
    declared += Number(!isGroup(node));
    waiting.add(node);
    clearTimeout(quiet);
    return node;
  }

  function report(node: Fields): void {
    if (!waiting.delete(node)) return;
    hasEnded = true;
    latestKey = keys.get(node)!;
    const failed =
      node.error?.failureType === "subtestsFailed"
        ? node.subtests.find((each: Fields) => each.error)
        : undefined;
    const blocker =
      node.error?.failureType === "cancelledByParent" && node.parent.error
        ? node.parent
        : undefined;
    const isSkipped = node.isTodo || (node.skipped && node.passed);
    if (!isGroup(node))
      end(
        file,
        keys.get(node)!,
        node.passed || isSkipped ? [] : [thrownBy(failed ?? blocker ?? node)],
        isSkipped,
      );
    if (node.parent?.parent && !isGroup(node.parent) && waiting.has(node.parent))
      step("test", file, keys.get((running = node.parent)), timeoutOf(node.parent));
    closeWhenQuiet();
  }

  function closeWhenQuiet(): void {
    clearTimeout(quiet);
    const isComplete = declared >= (plan.testCounts[file] ?? Infinity);
    if (waiting.size > 0) return;
    // The host must not take this wait for the last test's.
    send({ kind: "step", phase: "after", file, key: latestKey, timeoutMs: 2 * QUIET_MS });
    quiet = setTimeout(closeFile, isComplete ? QUIET_WHEN_COMPLETE_MS : QUIET_MS).unref();
  }

  function watchTests(tests: Fields): void {
    wrap(tests, "createSubtest", declare);
    wrap(tests, "createHook", (create, [name], owner) => {
      noteIfStudent("a hook of the runner's");
      nextHook = { name: String(name), owner };
      return create();
    });
    wrap(tests, "run", (run, _, node) => {
      const hook = hooks.get(node);
      if (keys.has(node)) step("test", file, keys.get((running = node)), timeoutOf(node));
      if (!hook || /Each/.test(hook.name)) return run();
      const isAfter = hook.name === "after" && (!hook.owner.parent || isGroup(hook.owner));
      step(isAfter ? "after" : "test", file, keys.get(hook.owner), timeoutOf(node));
      clearTimeout(quiet);
      return (run() as Promise<void>).then(() => {
        if (hasEnded) closeWhenQuiet();
        if (isAfter && node.error) fail("after", file, thrownBy(node));
        if (running && waiting.has(running))
          step("test", file, keys.get(running), timeoutOf(running));
      });
    });
    // The verdict is certain when the test has cancelled its subtests and tells its reporter.
    wrap(tests, "postRun", (postRun, _, node) => {
      const reporter = node.reporter as Fields;
      const { complete } = reporter;
      reporter.complete = (...args: unknown[]) => (report(node), complete.apply(reporter, args));
      try {
        return postRun();
      } finally {
        reporter.complete = complete;
      }
    });
    guardLibrary(tests, "node:test");
  }

  let nextKey: string | undefined;
  let nextHook: { name: string; owner: Fields } | undefined;
  const hooks = new WeakMap<Fields, typeof nextHook>();
  let isWatching = false;
  // Node's tests are asynchronous resources, which is the only way to reach their class.
  createHook({
    init(_id, type, _trigger, node: Fields) {
      if (type !== "Test") return;
      if (!isWatching) loading(true, () => watchTests(getPrototypeOf(node)!));
      isWatching = true;
      if (nextKey !== undefined) keys.set(node, nextKey);
      if (nextHook) hooks.set(node, nextHook);
      nextKey = nextHook = undefined;
    },
  }).enable();

  process.env.NODE_TEST_CONTEXT = "child-v8";
  takeOverProcess();
  watchExit(process);
  // An ES module may be waiting at its top level.
  watchForStuck(
    () =>
      waiting.size > 0 || (declared === 0 && !process.mainModule && Boolean(plan.testCounts[file])),
  );
  const api = process.getBuiltinModule("node:test") as Fields;
  const spies = getPrototypeOf(api.mock.fn().mock) as Fields;
  forbid(spies, "resetCalls", "the record of a spy");
  forbid(spies, "callCount", "the record of a spy");
  forbid(spies, "calls", "the record of a spy");
  guardModules();
  guardLibrary(api, "node:test");
  guardRealm(globalThis);
  guardInstalledChai();
  step("load", file);
  let uncaught: unknown[] = [];
  process.on("uncaughtExceptionMonitor", (error) => (uncaught = [error]));
  process.on("exit", () => {
    if (!hasEnded && uncaught.length > 0) fail("load", file, uncaught[0]);

    closeFile();
  });
}

export function joinNodeTest(): void {
  const [, entry = ""] = process.argv;
  const isChild = process.env.NODE_TEST_CONTEXT !== undefined;
  if (!isChild && process.execArgv.includes("--test")) return runEachFile();
  const isRunAlone =
    ownerOf(entry) === "instructor" &&
    existsSync(entry) &&
    readFileSync(entry, "utf8").includes("node:test");
  if (isChild || isRunAlone) runFile(laidPath(resolve(entry)) ?? entry);
}
