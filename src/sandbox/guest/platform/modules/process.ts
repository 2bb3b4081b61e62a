import {
  addTick,
  catchUncaught,
  changeFolder,
  elapsedTime,
  exit,
  keyTo,
  missingMessage,
  printError,
  programArguments,
  whenIdle,
  withMissing,
  workingFolder,
} from "gradebox:runtime";
import EventEmitter from "node:events";
import { builtInName } from "../../../../base/node/catalogue.js";
import { NO_MACHINE, ONE_THREAD } from "../../../../base/node/missing.js";
import { requireType, wrongType } from "../errors.js";
import { load, withLazy } from "../lazy.js";
import { openStdin, Output } from "../standard-streams.js";

const VERSION = "24.0.0";
const MEGABYTE = 2 ** 20;

const nanoseconds = (): number => Math.round(elapsedTime() * 1e6);

function hrtime([seconds, nanos]: [number, number] = [0, 0]): [number, number] {
  const since = nanoseconds() - seconds * 1e9 - nanos;
  return [Math.floor(since / 1e9), since % 1e9];
}

let isExiting = false;

/** Tells the listeners, once, and returns the code that they leave. */
function exitCode(): number {
  if (!isExiting) {
    isExiting = true;
    process.emit("exit", Number(process.exitCode ?? 0));
  }
  return Number(process.exitCode ?? 0);
}

// One imaginary machine, the same wherever the grader runs.
const process = Object.assign(new EventEmitter(), {
  title: "node",
  version: `v${VERSION}`,
  versions: { node: VERSION },
  release: { name: "node" },
  platform: "linux",
  arch: "x64",
  pid: 1,
  ppid: 0,
  execPath: "/usr/bin/node",
  execArgv: [],
  argv0: "node",
  argv: ["/usr/bin/node", ...programArguments()],
  env: new Proxy({}, { set: (env, name, value) => Reflect.set(env, name, `${value}`) }),
  exitCode: undefined as number | string | undefined,
  stdout: new Output(1),
  stderr: new Output(2),
  cwd: (): string => workingFolder(),
  chdir(folder: string): void {
    const { readdirSync, realpathSync } = load("node:fs");
    readdirSync(folder);
    // In another folder, a test's relative path could lead to a forged file of answers.
    if (keyTo(".") === undefined)
      throw new Error(missingMessage("process.chdir during these tests", "Use path.resolve."));
    changeFolder(realpathSync(folder));
  },
  exit(code?: number | string): never {
    if (code != null && !Number.isInteger(Number(code)))
      throw wrongType("code", "of type number", code);
    if (code != null) process.exitCode = code;
    return exit(exitCode());
  },
  nextTick(callback: (...args: unknown[]) => void, ...args: unknown[]): void {
    requireType(callback, "callback", "function");
    addTick(() => callback(...args));
  },
  hrtime: Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) }),
  uptime: () => elapsedTime() / 1e3,
  cpuUsage: (before?: { user: number }) => ({
    user: nanoseconds() / 1e3 - (before?.user ?? 0),
    system: 0,
  }),
  // The real figures would tell when garbage was collected, which does not repeat.
  memoryUsage: () => ({
    rss: 32 * MEGABYTE,
    heapTotal: 8 * MEGABYTE,
    heapUsed: 4 * MEGABYTE,
    external: 0,
    arrayBuffers: 0,
  }),
  emitWarning(warning: string | Error): void {
    printError(`(node:1) ${typeof warning === "string" ? `Warning: ${warning}` : warning}\n`);
  },
  getBuiltinModule(specifier: string): unknown {
    const name = builtInName(specifier);
    return name && load(name as "node:fs");
  },
});
Object.defineProperty(process, Symbol.toStringTag, { value: "process" });
withLazy(process, { stdin: openStdin });
Object.assign(process, { openStdin: () => (process as unknown as NodeJS.Process).stdin.resume() });

catchUncaught((error) => process.emit("uncaughtException", error, "uncaughtException"));
whenIdle(exitCode);

export default withMissing("process", process, {
  [ONE_THREAD]: "kill execve",
  "Use process.exit.": "abort reallyExit",
  "Assign to process.env.": "loadEnvFile",
  'Use process.on("uncaughtException").':
    "setUncaughtExceptionCaptureCallback hasUncaughtExceptionCaptureCallback",
  [NO_MACHINE]:
    "binding dlopen getActiveResourcesInfo threadCpuUsage resourceUsage constrainedMemory " +
    "availableMemory ref unref getuid geteuid getgid getegid getgroups umask initgroups setgroups " +
    "setegid seteuid setgid setuid setSourceMapsEnabled",
});
