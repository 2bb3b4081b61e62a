// Takes part in a run of jest, by changing the config that jest has resolved.
import Module from "node:module";
import { join } from "node:path";
import vm from "node:vm";
import { canary, guardJestExpect, guardModules } from "./assertions.js";
import { cachedPath } from "./code-cache.js";
import {
  checkAll,
  forbid,
  forgetRealm,
  guardRealm,
  loading,
  noteIfStudent,
  watchDefinitions,
} from "./guard.js";
import { describeJest } from "./jest-config.js";
import { aroundModules, watchJestLoading, whenLoaded } from "./loading.js";
import {
  close,
  end,
  fail,
  finish,
  framesOf,
  print,
  step,
  takeOverProcess,
  watchExit,
} from "./reporting.js";
import {
  cache,
  isObject,
  isPassedOver,
  keyIn,
  laidPath,
  note,
  ownerOf,
  plan,
  project,
  send,
  wantedInOrder,
  wrap,
  type AnyFunction,
  type Fields,
} from "./session.js";

/** Jest loads its reporters and its sequencer by path. These two lead to the classes below. */
const [REPORTER, SEQUENCER] = ["reporter", "sequencer"].map((name) =>
  join(project, `gradebox-${name}.cjs`),
) as [string, string];
/** Without events for each test, the whole file has this long. */
const UNSTREAMED_MS = 60_000;

const RUN_SETTINGS = {
  ...{
    watch: false,
    watchAll: false,
    watchman: false,
    onlyChanged: false,
    onlyFailures: false,
    lastCommit: false,
    changedSince: undefined,
  },
  ...{
    bail: 0,
    collectCoverage: false,
    coverageThreshold: undefined,
    passWithNoTests: true,
    ci: true,
    updateSnapshot: "none",
  },
  ...{
    maxWorkers: 1,
    runInBand: true,
    workerIdleMemoryLimit: undefined,
    detectOpenHandles: false,
    randomize: false,
    shard: undefined,
  },
  ...{
    reporters: [[REPORTER, {}]],
    testSequencer: SEQUENCER,
    testResultsProcessor: undefined,
    notify: false,
    silent: false,
  },
};

let file = "";

class Reporter {
  onTestStart({ path }: Fields): void {
    step("load", (file = laidPath(path) ?? path));
  }
  onTestResult(_: Fields, { testExecError }: Fields): void {
    if (testExecError && !hasReachedFramework) fail("load", file, testExecError);
    hasReachedFramework = false;
    close(file);
  }
  onRunComplete = finish;
}

class Sequencer {
  sort = (tests: Fields[]): Fields[] => wantedInOrder(tests, ({ path }) => path);
  cacheResults(): void {}
}

let hasReachedFramework = false;

/** Gives the listener for the events of jest-circus in one file. */
function circusListener(realm: Fields): (event: Fields, state: Fields) => void {
  const keys = new Map<Fields, string>();
  const firstErrors = new Map<Fields, unknown>();
  const titlesOf = ({ parent, name }: Fields): string[] =>
    parent ? [...titlesOf(parent), String(name)] : [];
  let mustFail: Fields | undefined;
  let rootHooks: Fields[] = [];

  function declare(node: Fields, error: unknown): void {
    const key = keyIn(keys.get(node.parent) ?? "", node.parent.children.length - 1);
    keys.set(node, key);
    const place = (): { file: string; key: string; titles: string[]; stack: string } => ({
      file,
      key,
      titles: titlesOf(node),
      stack: framesOf(error),
    });
    if (node.mode === "only") send({ kind: "focused", ...place() });
    if (node.mode === "only" || (node.mode === "skip" && plan.runSkipped)) node.mode = undefined;
    if (node.type !== "test") return;
    send({ kind: "test", ...place() });
    node.concurrent = false;
    if (isPassedOver(file, key)) node.mode = "skip";
  }

  return (event, state) => {
    const { test, hook } = event;
    const root = state.rootDescribeBlock as Fields;
    switch (event.name) {
      case "setup": {
        const expect = guardJestExpect(event.runtimeGlobals?.expect ?? realm.expect, realm);
        if (event.runtimeGlobals) event.runtimeGlobals.expect = expect;
        if (realm.expect) loading(true, () => (realm.expect = expect));
        for (const key of Object.getOwnPropertySymbols(realm))
          if (/JEST_STATE|EVENT_HANDLERS/.test(String(key))) forbid(realm, key, "jest's state");
        return;
      }
      case "start_describe_definition":
        return state.hasStarted ? undefined : declare(state.currentDescribeBlock, event.asyncError);
      case "add_test":
        return state.hasStarted
          ? undefined
          : declare(state.currentDescribeBlock.children.at(-1), event.asyncError);
      case "add_hook":
        return noteIfStudent("a hook of the runner's");
      case "run_start": {
        state.hasFocusedTests = false;
        const model = [...keys.keys()].find((node) => node.type === "test" && !node.mode);
        if (model)
          root.children.push(
            (mustFail = {
              ...model,
              name: "",
              fn: canary,
              parent: root,
              errors: [],
              failing: false,
            }),
          );
        return;
      }
      case "test_start":
        if (test !== mustFail) return void firstErrors.delete(test);
        rootHooks = root.hooks.splice(0);
        return;
      case "hook_start": {
        const running =
          state.currentlyRunningTest && /Each/.test(hook.type)
            ? state.currentlyRunningTest
            : hook.parent;
        return step(
          hook.type === "afterAll" ? "after" : "test",
          file,
          keys.get(running),
          hook.timeout || state.testTimeout,
        );
      }
      case "test_fn_start":
        return test === mustFail
          ? step("after", file)
          : step("test", file, keys.get(test), test.timeout || state.testTimeout);
      case "hook_failure":
      case "test_fn_failure":
        // Jest will turn the errors of node:assert into text.
        if (test && test.errors.length === 1) firstErrors.set(test, event.error);
        else if (hook?.type === "afterAll") fail("after", file, event.error);
        return;
      case "test_skip":
      case "test_todo":
      case "test_done": {
        if (test === mustFail) {
          root.hooks.push(...rootHooks);
          return event.name === "test_done" && test.errors.length === 0
            ? note("canary", "")
            : undefined;
        }
        if (event.name !== "test_done") return end(file, keys.get(test)!, [], true);
        const errors = firstErrors.has(test)
          ? [firstErrors.get(test)]
          : test.errors.map((each: unknown) => (Array.isArray(each) ? each[0] : each));
        return end(file, keys.get(test)!, errors);
      }
    }
  };
}

/** Jasmine has no events that we can hear, so its results come when the file has ended. */
function reportAtEnd({ testResults }: Fields, path: string): void {
  (testResults as Fields[]).forEach(
    ({ ancestorTitles, title, status, failureMessages, location }, index) => {
      send({
        kind: "test",
        file,
        key: `${index}`,
        titles: [...ancestorTitles, title],
        stack: `at ${path}:${location?.line}:1`,
      });
      const errors = (failureMessages as string[]).map((stack) => {
        const [, name = "Error", message] = /^(?:(\w+): )?([^]*?)(\n\s+at [^]*)?$/.exec(stack)!;
        return {
          name: /^(\S+m)?expect\(/.test(message!) ? "AssertionError" : name,
          message,
          stack,
        };
      });
      end(
        file,
        `${index}`,
        status === "failed" ? errors.concat({ name: "Error", message: "", stack: "" }) : [],
        status !== "passed",
      );
    },
  );
}

function prepareJasmine(realm: Fields): void {
  realm.expect = guardJestExpect(realm.expect, realm);
  for (const name of ["it", "describe"]) {
    realm[`f${name}`] = realm[name].only = realm[name];
    if (plan.runSkipped) realm[`x${name}`] = realm[name].skip = realm[name];
  }
  realm.xtest = realm.xit;
}

let beforeOwnModule: (() => void) | undefined;

function aroundFramework(framework: AnyFunction): AnyFunction {
  return async (...args) => {
    const [, config, environment, , path] = args as [Fields, Fields, Fields, Fields, string];
    const realm = environment.global as Fields;
    const listen = circusListener(realm);
    const own = environment.handleTestEvent?.bind(environment);
    const isStreamed = /circus/.test(config.testRunner);
    environment.handleTestEvent = (event: Fields, state: Fields) => (
      listen(event, state),
      own?.(event, state)
    );
    realm.console._log = realm.console._logError = (_: string, text: string) => print(`${text}\n`);
    watchExit(realm.process);
    if (!isStreamed) {
      step("load", file, "", UNSTREAMED_MS);
      beforeOwnModule = () => prepareJasmine(realm);
    }
    if (plan.isSurvey) describeJest(args[0], config, environment, path);
    hasReachedFramework = true;
    try {
      const result = await framework(...args);
      if (!isStreamed) reportAtEnd(result, path);
      return result;
    } catch (error) {
      fail("load", file, error);
      throw error;
    } finally {
      checkAll();
      forgetRealm();
    }
  };
}

function guardEachFile(): void {
  let latest: vm.Context | undefined;
  guardModules();
  watchDefinitions(globalThis);
  aroundModules(({ file, args, context }, run) => {
    if (!context) return run();
    if (context !== latest) guardRealm(vm.runInContext("this", (latest = context)));
    const owner = ownerOf(file);
    if (owner !== "other" && beforeOwnModule) {
      loading(true, beforeOwnModule);
      beforeOwnModule = undefined;
    }
    if (/jest-circus/.test(file)) noteIfStudent("jest's state");
    const jest =
      owner === "student" && args.find((each) => isObject(each) && "isMockFunction" in each);
    if (jest)
      for (const key of ["mock", "doMock", "setMock", "enableAutomock"])
        forbid(jest, key, `jest.${key}`);
    return run();
  });
}

function takePart({ globalConfig, configs, ...rest }: Fields): Fields {
  const frameworks = new Set((configs as Fields[]).map(({ testRunner }) => testRunner));
  const ours: Fields = { [REPORTER]: Reporter, [SEQUENCER]: Sequencer };
  wrap(Module, "_load", (load, [request]) => {
    const path = String(request);
    if (Object.hasOwn(ours, path)) return ours[path];
    const loaded = load() as Fields;
    return frameworks.has(path) ? aroundFramework(loaded.default ?? loaded) : loaded;
  });
  takeOverProcess();
  watchJestLoading();
  guardEachFile();
  return {
    ...rest,
    globalConfig: { ...globalConfig, ...RUN_SETTINGS },
    configs: (configs as Fields[]).map((config) => ({
      ...config,
      ...{
        cache: true,
        cacheDirectory: join(cache, "jest"),
        testLocationInResults: !/circus/.test(config.testRunner),
      },
      // Otherwise jest has `find` list every file of every package.
      haste: { ...config.haste, forceNodeFilesystemAPI: true },
    })),
  };
}

export function joinJest(): void {
  whenLoaded(/\/jest-resolve\/build\/index\.js$/, (exports) =>
    wrap(exports.default ?? exports, "findNodeModule", (find, [name, options]) => {
      const { basedir, conditions, extensions, moduleDirectory, paths, resolver } = options!;
      return resolver
        ? find()
        : cachedPath(
            basedir,
            [name, conditions, extensions, moduleDirectory, paths].join(" "),
            find,
          );
    }),
  );
  whenLoaded(/\/jest-config\/build\/index\.js$/, (exports) =>
    wrap(exports, "readConfigs", (read) => {
      const configs = read();
      return configs instanceof Promise ? configs.then(takePart) : takePart(configs as Fields);
    }),
  );
}
