import { refuseUnknownOptions, type OptionNames } from "../../base/unknown-options.js";
import { exerciseOf, splitTestPath } from "../../intake/test-files.js";
import { withCalledCode } from "../../source/advice/called.js";
import type { Check, CheckContext, CheckOptions, Verdict } from "../judges/check.js";
import type { CheckSet } from "../judges/check-set.js";
import { runnerIn } from "../suites/guess-runner.js";
import { isolateRunner } from "../suites/isolate/isolate-runner.js";
import type { ListedTest, SuiteMaterial } from "../suites/material.js";
import type { TestCommand } from "../suites/node/types.js";
import { sharePoints } from "../suites/points.js";
import { remarksOn } from "../suites/remarks.js";
import { SuiteResults } from "../suites/suite-results.js";
import { surveySuite } from "../suites/survey.js";
import type { Runner, RunnerSettings } from "../suites/types.js";
import { basicsOf } from "./make-check.js";
import { checkOptions, requireChoice, type VerbOptions } from "./options.js";

export interface SuiteOptions extends Omit<CheckOptions, "points"> {
  /** The total, which the tests share. Without it a test is worth 1. */
  points?: number;
  /** The total of a file, a group or a test, by name: `{ "Queue > waits": 5 }`. */
  pointsFor?: Record<string, number>;
  /** Makes a part of each file, of each exercise's folder, or of each outermost group. */
  parts?: "file" | "folder" | "group";
  /** Runs the tests that are marked as skipped too. */
  runSkipped?: boolean;
  /** Files, groups and tests that are no checks, by name. */
  leaveOut?: string[];
  /** Files that run before each test file. */
  setup?: string[];
  /** Files that the tests read, beyond those whose names they spell out. */
  data?: string[];
  /** The command that runs the tests in solution/, which must be an installed project. */
  command?: string;
  /** Environment variables for the command. */
  env?: Record<string, string>;
  /** Servers to start before the command, by the port on which each listens. */
  services?: Record<number, string>;
  /** The JUnit XML file that the command writes, if it starts none of the known runners. */
  junit?: string;
  /** "node" keeps every test file out of the isolate, and `{ node: [files] }` keeps those out. */
  engine?: "node" | { node: string[] };
  /** It is guessed from the command or from the tests, unless given. */
  runner?: Runner;
  /** Without a command, what the runner's config file would say. */
  settings?: RunnerSettings;
}

const OPTIONS: VerbOptions<SuiteOptions> = {
  pointsFor: true,
  parts: true,
  runSkipped: true,
  leaveOut: true,
  setup: true,
  data: true,
  command: true,
  env: true,
  services: true,
  junit: true,
  engine: true,
  runner: true,
  settings: true,
};
const SETTINGS: OptionNames<RunnerSettings> = {
  timeoutMs: true,
  clearMocks: true,
  resetMocks: true,
  restoreMocks: true,
  fakeTimers: true,
};
export const RUNNERS: Runner[] = ["vitest", "jest", "mocha", "node:test"];

/** Makes a check of each test in the files that `pattern` matches, such as "test/*.test.ts". */
export function suite(pattern: string | string[], options: SuiteOptions = {}): CheckSet {
  const patterns = listOf("A suite's first argument", pattern);
  const title = patterns.join(", ");
  checkOptions(title, options, OPTIONS);
  refuseUnknownOptions(`"settings"`, options.settings, SETTINGS);
  requireChoice(title, "parts", options.parts, ["file", "folder", "group"]);
  requireChoice(title, "runner", options.runner, RUNNERS);
  const { runner, settings, runSkipped, points = 1 } = options;
  const { origin } = basicsOf(title, "", { ...options, points });
  for (const [name, each] of Object.entries(options.pointsFor ?? {}))
    basicsOf(name, "", { points: each });
  const setup = listOf('"setup"', options.setup ?? []);
  const data = listOf('"data"', options.data ?? []);
  const leaveOut = listOf('"leaveOut"', options.leaveOut ?? []).map((name) =>
    name.replace(/^\.\//, ""),
  );

  return {
    request: {
      ...{ kind: "suite", patterns, setup, data, leaveOut, runner, settings, runSkipped },
      command: commandOf(options),
      runnerOnly: runnerOnlyOf(title, options),
    },
    origin,
    async survey(draft: SuiteMaterial, context) {
      const engine = isolateRunner(draft);
      const { material, survey } = await surveySuite(engine, context, draft, {
        leaveOut,
        runSkipped,
      });
      const remarks = remarksOn(survey, runSkipped);
      return { material: { ...material, closed: engine.closedFiles() }, remarks, suite: survey };
    },
    checks(material: SuiteMaterial, id) {
      const { tests } = material;
      if (!tests) return [];
      if (tests.length === 0)
        throw new Error(
          `No test in ${title} passes with the solution. If they are skipped, give the suite runSkipped: true.`,
        );
      const shares = sharePoints(tests, options);
      const engine = isolateRunner(material);
      async function judge(test: ListedTest, context: CheckContext): Promise<Verdict> {
        const running = { seedFor: context.sharedSeed, runSkipped };
        const results = context.student.remember(
          engine,
          () => new SuiteResults(id, material, engine, running),
        );
        const failure = await results.failureOf(test, context);
        return {
          failure: failure && withCalledCode(failure, material.sources.files, context.sources),
        };
      }
      return tests.map((test, index): [string, Check] => [
        test.id,
        {
          ...basicsOf(titleOf(test, options), "", { ...options, points: shares[index]! }),
          part: partOf(test, material, options) ?? options.part ?? id,
          isPartFromTests: options.parts !== undefined,
          kind: "test",
          imports: material.needs[test.file],
          origin,
          judge: (context) => judge(test, context),
        },
      ]);
    },
  };
}

function commandOf(options: SuiteOptions): TestCommand | undefined {
  const { command, env, services, junit, runSkipped } = options;
  if (command === undefined) {
    const name = (["env", "services", "junit", "engine"] as const).find((each) => options[each]);
    if (name) throw new Error(`"${name}" needs the suite's "command", such as "jest".`);
    return undefined;
  }
  const ofConfig = (["setup", "settings"] as const).find((each) => options[each]);
  if (ofConfig)
    throw new Error(
      `A suite with a "command" takes its "${ofConfig}" from the runner's config, so put it there.`,
    );
  const texts = [command, junit ?? "", ...Object.values({ ...env, ...services })];
  const ports = Object.keys(services ?? {});
  if (texts.some((text) => typeof text !== "string") || ports.some((port) => !/^\d+$/.test(port)))
    throw new Error(
      `Write a suite's command as in: command: "jest", env: { TZ: "UTC" }, services: { 4000: "node api.js" }`,
    );
  const runner = junit === undefined ? (options.runner ?? runnerIn(command)) : "junit";
  if (runner) return { command, runner, junit, env, services, runSkipped };
  throw new Error(
    `"${command}" starts none of ${RUNNERS.join(", ")}. Give the suite the "runner" that it passes its flags to, or the "junit" file that it writes.`,
  );
}

function runnerOnlyOf(title: string, { engine }: SuiteOptions): string[] {
  if (typeof engine === "object" && engine?.node) return listOf('"node"', engine.node);
  requireChoice(title, "engine", engine, ["node"]);
  return engine ? ["**"] : [];
}

function listOf(what: string, value: unknown): string[] {
  const list: unknown[] = [value].flat();
  if (list.every((each): each is string => typeof each === "string" && each !== "")) return list;
  throw new Error(`${what} must be a name or a list of names, such as "test/*.test.ts".`);
}

function titleOf({ titles }: ListedTest, { parts }: SuiteOptions): string {
  return titles.slice(parts === "group" && titles.length > 1 ? 1 : 0).join(" > ");
}

function partOf(
  { file, titles }: ListedTest,
  { testFiles }: SuiteMaterial,
  { parts }: SuiteOptions,
): string | undefined {
  if (parts === undefined) return undefined;
  const bare = (path: string): string =>
    parts === "folder" ? exerciseOf(path) : splitTestPath(path).stem;
  const short = (path: string): string => bare(path).split("/").at(-1)!;
  const isShared = testFiles.some(
    (other) => bare(other) !== bare(file) && short(other) === short(file),
  );
  const ofFile = isShared ? bare(file) : short(file);
  const name = parts === "group" && titles.length > 1 ? titles[0]! : ofFile;
  // --only takes a list with commas.
  return name.replaceAll(",", "").trim() || ofFile;
}
