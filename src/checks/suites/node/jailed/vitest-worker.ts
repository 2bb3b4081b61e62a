// Runs in each of vitest's workers, as the class that vitest tells of each test.
import { Console } from "node:console";
import { Writable } from "node:stream";
import { canary, guardChai, guardExpect, guardModules, onFailedAssertion } from "./assertions.js";
import { keepCode } from "./code-cache.js";
import { describeConfig } from "./config.js";
import { forbid, guardRealm, loading, noteIfStudent } from "./guard.js";
import { aroundModules, watchVitestLoading } from "./loading.js";
import { close, end, fail, print, step, takeOverProcess } from "./reporting.js";
import {
  isPassedOver,
  keyIn,
  laidPath,
  note,
  ownerOf,
  plan,
  send,
  setInterval,
  wrap,
  type AnyFunction,
  type Fields,
} from "./session.js";
import { HANDOVER, HEAP_FLAGS } from "./vitest.js";

const CANARY = "\u200b";
const HOOKS = [
  "beforeAll",
  "beforeEach",
  "afterEach",
  "aroundEach",
  "onTestFinished",
  "onTestFailed",
];

/** Notes a student's use of what they import from vitest. An import that lies unused is honest. */
function watchImports(args: unknown[]): void {
  for (const at of args.keys())
    wrap(args, `${at}`, (load, [name]) => {
      if (!/(^|node_modules\/)@?vitest(\/|$)/.test(String(name))) return load();
      const get = (exports: Fields, key: string): unknown => (
        key !== "then" && note("used", "vitest"),
        exports[key]
      );
      return Promise.resolve(load()).then((exports) => new Proxy(exports as Fields, { get }));
    });
}

function guard(vitest: Fields, realm: Fields): void {
  const output = new Writable({
    decodeStrings: false,
    write: (text, _, done) => (print(String(text)), done()),
  });
  realm.console = Object.assign(new Console(output), { Console });
  takeOverProcess();

  watchVitestLoading();
  // `runSkipped` leaves these as they are, and vitest would not tell them from `.skip`.
  for (const declarer of plan.runSkipped ? [vitest.test, vitest.describe] : []) {
    declarer.skipIf = (condition: unknown) => (condition ? declarer.todo : declarer);
    declarer.runIf = (condition: unknown) => declarer.skipIf(!condition);
  }
  guardModules();
  guardRealm(realm);
  loading(true, () => {
    guardChai(vitest.chai);
    guardExpect(vitest.expect, realm);
  });
  for (const key of ["mock", "doMock"]) forbid(vitest.vi, key, `vi.${key}`);
  for (const key of [
    ...HOOKS,
    "chai",
    "__vitest_worker__",
    "__vitest_index__",
    "__vitest_mocker__",
  ])
    if (key in realm) forbid(realm, key, key);
  aroundModules(
    ({ file, args }, run) => (ownerOf(file) === "student" && watchImports(args), run()),
  );
}

function runnerClass(Base: new (config: Fields) => Fields, vitest: Fields): unknown {
  const keys = new WeakMap<Fields, string>();
  const ended = new WeakSet<Fields>();
  const thrown = new Map<string, unknown>();
  let file = "";
  let latest: Parameters<typeof step> = ["load", ""];
  let loadError: unknown[] = [];
  const begin = (...args: typeof latest): void => step(...(latest = args));

  /** Vitest has copied the error, and has made text of the values that it compared. */
  function original(error: Fields): unknown {
    const comparedNothing = error.expected === "undefined" && error.actual === "undefined";
    const sides = comparedNothing ? { expected: undefined, actual: undefined } : undefined;
    return { ...error, ...((thrown.get(error.message) as Fields) ?? sides) };
  }

  function list(group: Fields, titles: string[], path: string): void {
    (group.tasks as Fields[]).forEach((task, index) => {
      const key = keyIn(keys.get(group) ?? "", index);
      const place = {
        file,
        key,
        titles: [...titles, task.name],
        stack: `at ${path}:${task.location?.line}:1`,
      };
      if (task.name === CANARY) return;
      keys.set(task, key);
      if (task.mode === "only") send({ kind: "focused", ...place });
      if (task.mode === "only" || (task.mode === "skip" && plan.runSkipped)) task.mode = "run";
      task.concurrent = task.shuffle = task.containsOnly = false;
      if (task.tasks) return list(task, place.titles, path);
      send({ kind: "test", ...place });
      if (isPassedOver(file, key)) task.mode = "skip";
    });
  }

  /** Vitest says nothing of a test that is skipped, or whose group's hook has failed. */
  function reportRest(group: Fields, errors: unknown[]): number {
    const counts = (group.tasks as Fields[]).map((task) => {
      if (task.tasks) return reportRest(task, errors);
      if (ended.has(task) || !keys.has(task)) return 0;
      ended.add(task);
      const isBlocked = errors.length > 0 && runnable.has(task) && !task.result?.pending;
      end(file, keys.get(task)!, isBlocked ? errors : [], !isBlocked);
      return Number(isBlocked);
    });
    return counts.reduce((sum, count) => sum + count, 0);
  }

  const runnable = new WeakSet<Fields>();
  const testsIn = (task: Fields): Fields[] => task.tasks?.flatMap(testsIn) ?? [task];
  /** After a group's last test come its afterAll hooks. */
  function beginAfter(task: Fields, timeoutMs: number): void {
    const group = task.suite ?? task.file;
    const last = group?.tasks.findLast((each: Fields) =>
      testsIn(each).some((test) => runnable.has(test)),
    );
    if (task === last) begin("after", file, keys.get(group), timeoutMs);
  }

  return function Runner(config: Fields): Fields {
    const runner = new Base(config);
    const before = (name: string, listen: AnyFunction): void => {
      runner[name] ??= () => {};
      wrap(runner, name, (call, args) => (listen(...args), call()));
    };
    before("onBeforeCollect", ([spec]: Fields[]) => {
      const path = String(spec!.filepath ?? spec);
      loadError = [];
      begin("load", (file = laidPath(path) ?? path));
      const { name } = (globalThis as Fields).__vitest_worker__.environment;
      if (plan.isSurvey && name !== "node") describeConfig([], [], {}, [name]);
    });
    wrap(runner, "importFile", async (load, [path, source]) => {
      try {
        await load();
      } catch (error) {
        loadError = [error];
        throw error;
      }
      if (String(source) !== "collect") return;
      // Vitest gives each group an id when all are collected, and then acts on `.only` and `.skip`.
      const last = vitest.describe(CANARY, () => void vitest.test(CANARY, canary));
      wrap(last, "collect", async (collect, [root]) => {
        const group = await collect();
        function set(value: string): void {
          Object.defineProperty(group, "id", { value, writable: true });
          list(root!, [], String(path));
        }
        return Object.defineProperty(group, "id", { set });
      });
    });
    before("onBeforeRunSuite", (group: Fields) => {
      if ("filepath" in group) {
        if (group.result?.state === "fail")
          return fail("load", file, loadError[0] ?? original(group.result.errors[0]));
        for (const test of testsIn(group)) if (test.mode === "run") runnable.add(test);
      }
      if (group.name !== CANARY) begin("test", file, keys.get(group), config.hookTimeout);
    });
    before("onBeforeRunTask", (test: Fields) => {
      if (test.name === CANARY) begin("after", file, "", config.hookTimeout);
      else if (test.mode === "run")
        begin("test", file, keys.get(test), test.timeout ?? config.testTimeout);
    });
    before("onAfterRunTask", (test: Fields) => {
      const { state, errors = [{}] } = test.result;
      ended.add(test);
      if (test.name === CANARY) return state === "pass" ? note("canary", "") : undefined;
      end(file, keys.get(test)!, state === "fail" ? [original(errors[0])] : [], state !== "pass");
      thrown.clear();
      beginAfter(test, config.hookTimeout);
    });
    before("onAfterRunSuite", (group: Fields) => {
      const errors = (group.result?.errors ?? []).map(original);
      if (reportRest(group, errors) === 0 && errors.length > 0) fail("after", file, errors[0]);
      if (!("filepath" in group)) beginAfter(group, config.hookTimeout);
    });
    before("onAfterRunFiles", () => (close(file), keepCode()));
    // From version 3, vitest says how long each test and hook may take.
    let timeoutMs: number | undefined;
    Object.defineProperty(runner, "_currentTaskTimeout", {
      get: () => timeoutMs,
      set(ms?: number) {
        timeoutMs = ms;
        if (ms) begin(latest[0], latest[1], latest[2], ms);
      },
    });
    // Earlier versions do not, so a test has time for as long as vitest's own timer can fire.
    if (!("onTestAnnotate" in runner || vitest.TestRunner))
      setInterval(
        () =>
          latest[0] !== "load" &&
          send({
            kind: "step",
            phase: latest[0],
            file,
            key: latest[2] ?? "",
            timeoutMs: latest[3],
          }),
        1_000,
      ).unref();
    onFailedAssertion((error) =>
      thrown.set(error.message, { expected: error.expected, actual: error.actual }),
    );
    return runner;
  };
}

export function joinVitestWorker(): void {
  process.execArgv = process.execArgv.filter((flag) => !HEAP_FLAGS.includes(flag));
  let made: unknown;
  (process as Fields)[Symbol.for(HANDOVER)] = (
    Base: new () => Fields,
    vitest: Fields,
    realm: Fields,
  ) => {
    noteIfStudent("vitest");
    if (!made) guard(vitest, realm);
    return (made ??= runnerClass(Base, vitest));
  };
}
