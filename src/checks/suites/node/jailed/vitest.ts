// Takes part in vitest's main process, as a reporter that changes the resolved config.
import { ChildProcess } from "node:child_process";
import { join } from "node:path";
import { describeConfig, isSet } from "./config.js";
import { OWN_FOLDER } from "./protocol.js";
import { finish } from "./reporting.js";
import { plan, project, wantedInOrder, wrap, writeFileSync, type Fields } from "./session.js";

export const HANDOVER = "gradebox:vitest";
const DROPPED_FLAGS =
  /^(--(coverage|ui|open|watch|changed|update|outputFile|reporter|bail|shard|api)\b|-[uw]$)/;
const TAKES_VALUE =
  /^--(reporter|outputFile(\.\w+)?|bail|shard|coverage\.(reporter|provider|include|exclude|reportsDirectory))$/;
const UNFOLLOWED =
  "globalSetup alias snapshotSerializers resolveSnapshotPath runner retry testNamePattern includeSource unstubGlobals unstubEnvs provide chaiConfig".split(
    " ",
  );

/** A worker spends an eighth of its time on garbage while its heap grows. Only a new process takes these. */
export const HEAP_FLAGS = [
  "--min-semi-space-size=32",
  "--max-semi-space-size=32",
  "--initial-old-space-size=256",
  "--single-threaded-gc",
];
/** Node does not start with a flag that it lacks, so a later V8 gets none. */
const LAST_KNOWN_V8 = 14;

function writeModule(name: string, text: string): string {
  const path = join(project, OWN_FOLDER, name);
  writeFileSync(path, text);
  return path;
}

/** Vitest loads its runner class through Vite, which gives this module the run's own `vitest`. */
function writeRunner(): string {
  return writeModule(
    "runner.mjs",
    `import * as vitest from "vitest";
    const Base = vitest.TestRunner ?? (await import("vitest/runners")).VitestTestRunner;
    export default process[Symbol.for("${HANDOVER}")](Base, vitest, globalThis);`,
  );
}

function describeProject({ config, vite, server = vite }: Fields): void {
  const { plugins, resolve, define, configFile, configFileDependencies } = server.config as Fields;
  const { testTimeout, clearMocks, mockReset, restoreMocks } = config;
  const isOwn = (name: unknown): boolean =>
    /^(vite|vitest|builtin|native)[:-]|^(alias|commonjs|vitest)$/.test(String(name)) &&
    !/^vite[:-](react|vue|plugin|tsconfig-paths|svelte)/.test(String(name));
  const aliases = (resolve.alias as Fields[]).filter(({ find }) => !/@vite/.test(String(find)));
  describeConfig(
    [
      configFile,
      ...configFileDependencies,
      ...config.globalSetup,
      ...(config.snapshotSerializers ?? []),
    ],
    config.setupFiles,
    {
      timeoutMs: testTimeout === 5_000 ? undefined : testTimeout,
      clearMocks,
      resetMocks: mockReset,
      restoreMocks,
    },
    [
      ...(plugins as Fields[])
        .filter(({ name }) => !isOwn(name))
        .map(({ name }) => `the Vite plugin ${name}`),
      ...UNFOLLOWED.filter((key) => isSet(config[key])).map((key) => `vitest's ${key}`),
      (aliases.length > 0 || resolve.tsconfigPaths) && "Vite's aliases",
      (isSet(config.defines) ||
        Object.keys(define ?? {}).some((name) => !/^process\.env/.test(name))) &&
        "Vite's define",
      Object.keys(config.env ?? {}).some((name) => !/^(BASE_URL|MODE|DEV|PROD|SSR)$/.test(name)) &&
        "environment variables",
      (config.isolate === false || /^vm/.test(config.pool)) && "vitest's pool",
      config.expect?.requireAssertions && "vitest's requireAssertions",
      config.hookTimeout !== 10_000 && "vitest's hookTimeout",
      config.sequence.hooks === "list" && "vitest's order of hooks",
      config.typecheck?.enabled && "vitest's typecheck",
    ],
  );
}

class Sequencer {
  sort = (specs: Fields[]): Fields[] => wantedInOrder(specs, (spec) => spec.moduleId ?? spec[1]);
}

class Reporter {
  onInit(vitest: Fields): void {
    const runner = writeRunner();
    if (plan.isSurvey) vitest.projects.forEach(describeProject);
    for (const { config } of [vitest, ...vitest.projects] as Fields[]) {
      Object.assign(config, {
        runner,
        bail: 0,
        allowOnly: true,
        passWithNoTests: true,
        includeTaskLocation: true,
        watch: false,
      });
      Object.assign(config, { fileParallelism: false, maxWorkers: 1, minWorkers: 1 });
      Object.assign(config.sequence, { sequencer: Sequencer, shuffle: false, concurrent: false });
      config.snapshotOptions.updateSnapshot = "none";
    }
  }
  /** An error outside any test file may be why the survey has found none. */
  onTestRunEnd(_: unknown, errors: Fields[] = []): void {
    for (const error of errors) console.error(error.cause?.stack ?? error.stack ?? error.message);
    finish();
  }
  onFinished = this.onTestRunEnd;
}

export function joinVitest(): void {
  wrap(ChildProcess.prototype, "spawn", (spawn, [options]) => {
    const isWorker =
      options!.file === process.execPath && /vitest|tinypool/.test(options!.args.at(-1));
    if (isWorker && Number.parseInt(process.versions.v8) <= LAST_KNOWN_V8)
      options!.args.splice(1, 0, ...HEAP_FLAGS);
    return spawn();
  });
  const words = process.argv.slice(2);
  const kept = words.filter(
    (word, at) =>
      !DROPPED_FLAGS.test(word) &&
      !TAKES_VALUE.test(words[at - 1] ?? "") &&
      !(at === 0 && /^(run|watch|dev)$/.test(word)),
  );
  (process as Fields)[Symbol.for(HANDOVER)] = Reporter;
  const reporter = writeModule(
    "reporter.mjs",
    `export default process[Symbol.for("${HANDOVER}")];`,
  );
  process.argv.splice(
    2,
    Infinity,
    "run",
    `--reporter=${reporter}`,
    "--coverage.enabled=false",
    ...kept,
  );
}
