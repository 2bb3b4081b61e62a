// Takes part in a run of mocha, which loads every file into one process before it runs any.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { canary, guardInstalledChai, guardModules } from "./assertions.js";
import { describeConfig, isSet, loadedFiles, nodeFlags, onlyStripsTypes } from "./config.js";
import { guardLibrary, guardRealm, loading, noteIfStudent } from "./guard.js";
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
function listTests(group: Fields): Fields[] {
  const counts = new Map<string, number>();
  function isKept(node: Fields): boolean {
    const place = places.get(node);
    if (!place || unloaded.has(place.file)) return false;
    const index = counts.get(place.file) ?? 0;
    counts.set(place.file, index + 1);
    place.key = keyIn(places.get(group)?.key ?? "", index);
    return !isPassedOver(place.file, place.key);
  }
  // Before version 6, `.only` writes into these without calling a method.
  group._onlyTests = [];
  group._onlySuites = [];
  group.tests = group.tests.filter(isKept);
  group.suites = group.suites.filter(isKept);
  for (const test of group.tests)
    send({ kind: "test", key: "", ...places.get(test)!, titles: titlesOf(test) });
  return [...group.tests, ...group.suites.flatMap((inner: Fields) => listTests(inner))];
}

/** The files that did not load, with what each threw. */
const unloaded = new Map<string, unknown>();

/** Mocha itself gives up at the first file that does not load, so it is given one at a time. */
function* oneByOne(mocha: Fields): Generator<string> {
  for (const path of mocha.files as string[]) {
    const file = laidPath(resolve(path)) ?? path;
    if (plan.unloadable.includes(file) || plan.studentFiles.includes(file)) continue;
    files.push(file);
    step("load", file);
    mocha.files = [path];
    yield file;
  }
}

/** Any test may lean on a helper, so one that does not load fails every file, as under mocha. */
function reportUnloaded(): void {
  const helper = [...unloaded.keys()].find((file) => plan.helpers.includes(file));
  if (helper !== undefined)
    for (const file of files) if (!unloaded.has(file)) unloaded.set(file, unloaded.get(helper));
  for (const [file, error] of unloaded) fail("load", file, error);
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

function takePart(mocha: Fields, Mocha: Fields): void {
  Object.assign(mocha.options, {
    forbidOnly: false,
    forbidPending: false,
    bail: false,
    dryRun: false,
    fullTrace: true,
  });
  mocha.parallelMode?.(false);
  mocha.bail(false);
  const declareGlobals = mocha.suite.listeners("pre-require") as ((...args: unknown[]) => void)[];
  mocha.suite
    .removeAllListeners("pre-require")
    .on("pre-require", (realm: Fields, ...rest: unknown[]) =>
      loading(true, () => {
        for (const declare of declareGlobals) declare.call(mocha.suite, realm, ...rest);
        if (plan.runSkipped) unskip(realm);
      }),
    );
  function afterLoading(): void {
    reportUnloaded();
    const tests = listTests(mocha.suite);
    const mustFail = new Mocha.Test("", canary);
    Mocha.Suite.create(mocha.suite, "last").addTest(mustFail);
    places.delete(mustFail);
    mocha.options.hasOnly = false;
    mocha.reporter(function Silent(runner: Fields) {
      listen(runner, tests, mustFail);
    });
  }
  // Mocha has loaded its files asynchronously since version 7.1.
  if (mocha.loadFilesAsync)
    wrap(mocha, "loadFilesAsync", async (load) => {
      for (const file of oneByOne(mocha))
        await (load() as Promise<void>).catch((error) => unloaded.set(file, error));
      afterLoading();
    });
  else
    wrap(mocha, "loadFiles", (load) => {
      for (const file of oneByOne(mocha)) {
        try {
          load();
        } catch (error) {
          unloaded.set(file, error);
        }
      }
      afterLoading();
    });
}

function guard(Mocha: Fields): void {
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
}

export function joinMocha(): void {
  whenLoaded(/\/mocha\/lib\/cli\/run-helpers\.js$/, (helpers, file) => {
    const require = createRequire(file);
    let required: string[] = [];
    wrap(helpers, "handleRequires", (load, [names]) => {
      required = (names as string[] | undefined) ?? [];
      guard(require("../mocha"));
      return load();
    });
    wrap(helpers, "runMocha", (run, [mocha, options]) => {
      if (plan.isSurvey) describeMocha(options!, required, require);
      // A spec that is not there is only warned of, but a missing --file ends the run.
      const file = options!.file?.filter(existsSync);
      Object.assign(options!, { watch: false, parallel: false, file });
      takePart(mocha!, require("../mocha"));
      return run();
    });
  });
  // Before version 6, the command is one script, which keeps its options to itself.
  whenLoaded(/\/mocha\/lib\/mocha\.js$/, (Mocha, file) => {
    if (existsSync(resolve(file, "../cli"))) return;
    wrap(Mocha.prototype, "run", (run, _, mocha) => {
      if (plan.isSurvey) describeConfig([], [], {}, ["a mocha older than version 6"]);
      takePart(mocha, Mocha);
      return run();
    });
    guard(Mocha);
  });
}
