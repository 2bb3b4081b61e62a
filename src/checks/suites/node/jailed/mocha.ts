// Takes part in a run of mocha, which loads every file into one process before it runs any.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { canary, guardInstalledChai, guardModules } from "./assertions.js";
import { guardLibrary, guardRealm, loading, noteIfStudent } from "./guard.js";
import { describeConfig, isSet, loadedFiles, nodeFlags, onlyStripsTypes } from "./config.js";
import { whenLoaded } from "./loading.js";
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
  existsSync,
  isPassedOver,
  keyIn,
  laidPath,
  leave,
  note,
  plan,
  send,
  wrap,
  type Fields,
} from "./session.js";

const UNFOLLOWED = [
  "grep",
  "fgrep",
  "retries",
  "checkLeaks",
  "asyncOnly",
  "delay",
  "allowUncaught",
  "global",
];

/** Where each test and group was declared. */
const places = new WeakMap<Fields, { file: string; stack: string; key?: string }>();
const files: string[] = [];

function titlesOf(node: Fields): string[] {
  return node.parent ? [...titlesOf(node.parent), node.title] : [];
}

/** Makes `.skip` and its short forms declare plain tests. */
function unskip(realm: Fields): void {
  for (const name of ["it", "test", "describe", "suite"])
    if (realm[name]) realm[name].skip = realm[name];
  if (realm.it)
    Object.assign(realm, {
      xit: realm.it,
      xspecify: realm.it,
      xdescribe: realm.describe,
      xcontext: realm.describe,
    });
}

function watchDeclarations({ Suite }: Fields): void {
  for (const name of ["addTest", "addSuite"])
    wrap(Suite.prototype, name, (add, [node]) => {
      places.set(node!, { file: files.at(-1) ?? "", stack: currentFrames() });
      return add();
    });
  for (const name of ["appendOnlyTest", "appendOnlySuite"])
    wrap(Suite.prototype, name, (_, [node]) =>
      send({ kind: "focused", ...places.get(node!)!, key: "", titles: titlesOf(node!) }),
    );
  for (const name of ["beforeAll", "beforeEach", "afterEach"])
    wrap(Suite.prototype, name, (add) => (noteIfStudent("a hook of the runner's"), add()));
}

/** Lists a group's tests in the order in which they run, and drops those that are passed over. */
function listTests(group: Fields, unloaded: Set<string>): Fields[] {
  const counts = new Map<string, number>();
  function isKept(node: Fields): boolean {
    const place = places.get(node);
    if (!place || unloaded.has(place.file)) return false;
    const index = counts.get(place.file) ?? 0;
    counts.set(place.file, index + 1);
    place.key = keyIn(places.get(group)?.key ?? "", index);
    return !isPassedOver(place.file, place.key);
  }
  group.tests = group.tests.filter(isKept);
  group.suites = group.suites.filter(isKept);
  for (const test of group.tests)
    send({ kind: "test", key: "", ...places.get(test)!, titles: titlesOf(test) });
  return [...group.tests, ...group.suites.flatMap((inner: Fields) => listTests(inner, unloaded))];
}

/** Mocha itself gives up at the first file that does not load. */
async function loadEach(mocha: Fields, load: () => unknown): Promise<Set<string>> {
  const unloaded = new Set<string>();

  for (const path of mocha.files as string[]) {
    const file = laidPath(resolve(path)) ?? path;
    if (plan.unloadable.includes(file) || plan.studentFiles.includes(file)) continue;
    files.push(file);
    step("load", file);
    mocha.files = [path];
    try {
      await load();
    } catch (error) {
      unloaded.add(file);
      fail("load", file, error);
    }
  }
  return unloaded;
}

function listen(runner: Fields, tests: Fields[], mustFail: Fields): void {
  const waiting = new Set(tests);
  const isWithin = (node: Fields | undefined, group: Fields): boolean =>
    !!node && (node === group || isWithin(node.parent, group));
  /** A retry is a copy of the test. */
  const declared = (test: Fields): Fields => test.retriedTest?.() ?? test;
  function report(test: Fields, errors: unknown[], isSkipped = false): void {
    const { file, key } = places.get(declared(test)) ?? {};
    if (key !== undefined) end(file!, key, errors, isSkipped);
    waiting.delete(declared(test));
  }
  let running: Fields | undefined;
  function begin(runnable: Fields): void {
    running = runnable;
    const isAfter = runnable.type === "hook" && runnable.title.startsWith('"after all"');
    const test =
      runnable.type === "test"
        ? runnable
        : /^"\w+ each"/.test(runnable.title) && runnable.ctx.currentTest;
    const { file, key } = places.get(test ? declared(test) : runnable.parent) ??
      places.get([...waiting][0] ?? tests.at(-1)!) ?? { file: "" };
    if (test === mustFail) step("after", files.at(-1)!);
    else
      step(
        isAfter ? "after" : "test",
        file,
        test || !runnable.parent.root ? key : "",
        runnable.timeout(),
      );
  }
  const runnables = Object.getPrototypeOf(mustFail.constructor.prototype) as Fields;
  loading(true, () => {
    wrap(runnables, "run", (run, _, runnable) => (begin(runnable), run()));
    wrap(runnables, "timeout", (call, args, runnable) => {
      const result = call();
      if (args.length > 0 && runnable === running) begin(runnable);
      return result;
    });
  });
  runner.on("suite", (group: Fields) => {
    if (group === mustFail.parent)
      group.parent._beforeEach.length = group.parent._afterEach.length = 0;
  });
  runner.on("pass", (test: Fields) => (test === mustFail ? note("canary", "") : report(test, [])));
  runner.on("pending", (test: Fields) => report(test, [], true));
  runner.on("fail", (runnable: Fields, error: unknown) => {
    if (runnable.type === "test") return report(runnable, [error]);
    // After a hook has failed, mocha runs no more of its group. An error outside any ends the run.
    const group = runnable.parent ?? runner.suite;
    const left = [...waiting].filter((test) => isWithin(test, group));
    for (const test of left) report(test, [error]);
    if (left.length === 0) fail("after", places.get(group)?.file ?? files.at(-1)!, error);
  });
  runner.on("end", () => {
    // Mocha gives up at an error that comes after its test has passed. The host runs the rest.
    if (runner._abort && waiting.size > 0) leave(1);
    files.forEach(close);
    finish();
  });
}

function describeMocha(options: Fields, required: string[], require: NodeJS.Require): void {
  const flags = nodeFlags();
  const setup = [
    ...flags.setup,
    ...required
      .filter((name) => !onlyStripsTypes(name))
      .map((name) => [name, `${name}.js`].map((each) => resolve(each)).find(existsSync) ?? name),
    ...(options.file ?? []).map((each: string) => resolve(each)),
  ];
  const config = options.config || require("./config").findConfig();
  const timeoutMs = new (require("../suite"))("").timeout(options.timeout ?? 2_000).timeout();
  describeConfig(
    [config && resolve(config), ...loadedFiles().filter((path) => /mocharc/.test(path))],
    setup,
    timeoutMs === 2_000 ? {} : { timeoutMs },
    [
      ...UNFOLLOWED.filter((key) => isSet(options[key])).map((key) => `mocha's ${key}`),
      !/^[bt]dd$/.test(options.ui ?? "bdd") && "mocha's ui",
      (options.globalSetup?.length > 0 || options.globalTeardown?.length > 0) &&
        "mocha's global fixtures",
      ...flags.differences,
    ],
  );
}

function takePart(mocha: Fields, options: Fields, Mocha: Fields): void {
  Object.assign(options, { watch: false, parallel: false });
  Object.assign(mocha.options, {
    forbidOnly: false,
    forbidPending: false,
    bail: false,
    dryRun: false,
    fullTrace: true,
  });
  mocha.parallelMode?.(false).bail(false);
  // A spec that is not there is only warned of, but a missing --file ends the run.
  options.file = options.file?.filter(existsSync);
  const declareGlobals = mocha.suite.listeners("pre-require") as ((...args: unknown[]) => void)[];
  mocha.suite
    .removeAllListeners("pre-require")
    .on("pre-require", (realm: Fields, ...rest: unknown[]) =>
      loading(true, () => {
        for (const declare of declareGlobals) declare.call(mocha.suite, realm, ...rest);
        if (plan.runSkipped) unskip(realm);
      }),
    );
  wrap(mocha, "loadFilesAsync", async (load) => {
    const tests = listTests(mocha.suite, await loadEach(mocha, load));
    const mustFail = new Mocha.Test("", canary);
    Mocha.Suite.create(mocha.suite, "last").addTest(mustFail);
    places.delete(mustFail);
    mocha.reporter(function Silent(runner: Fields) {
      listen(runner, tests, mustFail);
    });
  });
}

export function joinMocha(): void {
  whenLoaded(/\/mocha\/lib\/cli\/run-helpers\.js$/, (helpers, file) => {
    const require = createRequire(file);
    let required: string[] = [];
    wrap(helpers, "handleRequires", (load, [names]) => {
      const Mocha = require("../mocha");
      required = (names as string[] | undefined) ?? [];
      takeOverProcess();
      watchExit(process);
      watchForStuck(() => files.length > 0);
      watchDeclarations(Mocha);
      guardModules();
      guardRealm(globalThis);
      guardInstalledChai();
      for (const name of ["Runnable", "Runner", "Suite", "Test", "Hook", "Context"])
        guardLibrary(Mocha[name].prototype, `mocha's ${name}`);
      guardLibrary(Mocha, "mocha");
      return load();
    });
    wrap(helpers, "runMocha", (run, [mocha, options]) => {
      if (plan.isSurvey) describeMocha(options!, required, require);
      takePart(mocha!, options!, require("../mocha"));
      return run();
    });
  });
}
