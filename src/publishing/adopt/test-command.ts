// From a project's test script to a command that runs only its tests, once, and then ends.
import { posix } from "node:path";
import { UserError } from "../../base/errors.js";
import { commandLine } from "../../base/text/command-line.js";
import { runnerIn } from "../../checks/suites/guess-runner.js";
import type { TestCommand } from "../../checks/suites/node/types.js";
import type { FoundProject } from "./project.js";
import type { Launch } from "./watch-steps.js";

/** One command of a script. */
interface Step {
  line: string;
  /** The sign that follows it: "&&", ";" or "&". */
  then: string;
  env?: Record<string, string>;
}

export interface ScriptCommands {
  /** To be tried in turn: the runner alone, and then after the script's earlier steps. */
  commands: TestCommand[];
  /** Those earlier steps alone, if they come to an end, as `tsc` does. */
  build?: string;
}

/** A word of a shell's line with its quotes, or one of the signs between commands. */
const WORD = /(?:[^\s"'&;|]|(?<=>)&|"[^"]*"|'[^']*')+|[&;|]+/g;
const LAUNCHERS =
  /^(?:(?:npx(?: --?[\w-]+)*|corepack|pnpm exec|npm exec(?: --)?|pnpm|yarn|bunx|cross-env|env) )+/;
const CALLS_SCRIPT =
  /^(?:corepack )?(?:npm|pnpm|yarn)(?: -s| --silent)? (?:run(?:-script)? )?(?:-s |--silent )?([\w:.-]+)(?: --(?= ))?(.*)$/;
const IN_WORKSPACES = /\s(-ws?|--workspaces?|--prefix)\b/;
const ASSIGNMENT = /^\w+=[^$`]*$/;
const INTERACTIVE = /^--(watch(All|-all)?|ui|open|inspect(-brk)?)(=|$)/;
/** A step that only looks at the code, or only prints. */
const ONLY_CHECKS =
  /^(\w*lint|prettier|standard|biome|xo|echo|clear|cls)(\s|$)|\s(lint|format|--noEmit)(\s|$)/;
const CHECKING_SCRIPT = /^(pre|post)?(lint|format|prettier|style|type-?check)\b/;
const MOST_NESTING = 10;

const wordsOf = (line: string): string[] => line.match(WORD) ?? [];
const startsRunner = ({ line }: Step): boolean => runnerIn(line) !== undefined;

function splitSteps(script: string): Step[] {
  const steps: Step[] = [];
  let words: string[] = [];
  for (const word of [...wordsOf(script), "&&"]) {
    if (!/^(&&?|;)$/.test(word)) words.push(word);
    else if (words.length > 0) {
      steps.push({ line: words.join(" "), then: word });
      words = [];
    }
  }
  return steps;
}

/** The steps of a script in order, with those of any script that it calls in their places. */
function stepsOf(name: string, scripts: Record<string, string>, depth = 0, more = ""): Step[] {
  const own = [...splitSteps(scripts[`pre${name}`] ?? ""), ...splitSteps(scripts[name] + more)];
  return own.flatMap((step) => {
    const [, called = "", rest = ""] = CALLS_SCRIPT.exec(step.line) ?? [];
    const isScript = Object.hasOwn(scripts, called) && called !== name && depth < MOST_NESTING;
    if (!isScript || IN_WORKSPACES.test(step.line.split(" -- ")[0]!))
      return { ...step, line: step.line.replace(LAUNCHERS, "") };
    const inner = stepsOf(called, scripts, depth + 1, rest);
    // A lint script may be made of steps that do not say what they are for.
    if (CHECKING_SCRIPT.test(called) && !inner.some(startsRunner)) return [];
    return inner.map((each, at) => (at < inner.length - 1 ? each : { ...each, then: step.then }));
  });
}

/** Takes the assignments at the start of a line out of it. */
function splitVariables(line: string): { line: string; env: Record<string, string> } {
  const words = wordsOf(line);
  const count = [...words, ""].findIndex((word) => !ASSIGNMENT.test(word));
  const pairs = words.slice(0, count).map((word) => word.replace(/["']/g, "").split(/=(.*)/, 2));
  return {
    line: words.slice(count).join(" ").replace(LAUNCHERS, ""),
    env: Object.fromEntries(pairs),
  };
}

/** The runner's call without what waits for a person, and without what reads its output. */
function runningOnce(line: string): string {
  const runner = runnerIn(line);
  const all = wordsOf(line.replace(/(--watch\w*) (true|false)\b/, "$1"));
  const words = all.slice(
    0,
    [...all, "|"].findIndex((word) => word.startsWith("|")),
  );
  const isInteractive = (word: string): boolean =>
    // To mocha, --ui names the style of the tests. To jest, -w is the number of workers.
    word === "-w"
      ? runner !== "jest"
      : INTERACTIVE.test(word) && !(runner === "mocha" && word.startsWith("--ui"));
  const once = words.filter((word) => !isInteractive(word)).join(" ");
  if (runner !== "vitest" || words.includes("--run")) return once;
  return once.replace(/(vitest(?:\.mjs)?)(?: (?:run|watch|dev))?(?= |$)/, "$1 run");
}

function usualScript({ manifest, files }: FoundProject): string {
  const declared = { ...manifest.dependencies, ...manifest.devDependencies };
  const usesNodeTest = (path: string): boolean =>
    /[jt]s$/.test(path) && files.text(path).includes("node:test");
  const runner = ["vitest", "jest", "mocha"].find((name) => name in declared);
  return runner ?? (files.paths.some(usesNodeTest) ? "node --test" : "");
}

function stepsFor({ folder, words, env }: Launch, home: string): Step[] {
  const way = posix.relative(home, folder);
  const call = { line: commandLine(words), then: "&&", env };
  return way ? [{ line: commandLine(["cd", way]), then: "&&" }, call] : [call];
}

function joined(steps: Step[]): string {
  const lines = steps.map(({ line, then }, at) =>
    at < steps.length - 1 ? `${line} ${then}` : line,
  );
  return lines.join(" ");
}

function noSingleRunner(calls: number, { root }: FoundProject, hasScript: boolean): UserError {
  const runners = "vitest, jest, mocha and node --test";
  if (calls > 1)
    return new UserError(
      `The test script starts a runner ${calls} times. Give one command that runs the tests with --command, or give --from a single workspace.`,
    );
  const cause = hasScript
    ? `The test script starts none of ${runners}.`
    : `${root} has no package.json with a "test" script.`;
  return new UserError(
    `${cause} Give the command that runs the tests with --command. If it starts another runner, also give the JUnit XML file that it writes with --junit.`,
  );
}

/** `launchesOf` gives the calls of a runner that some other program makes. */
export async function commandsFor(
  project: FoundProject,
  launchesOf: (line: string) => Promise<Launch[]>,
): Promise<ScriptCommands> {
  const { manifest, home } = project;
  const { test = "no test specified", ...others } = manifest.scripts ?? {};
  const hasScript = !test.includes("no test specified");
  const scripts = { ...others, test: hasScript ? test : usualScript(project) };
  const enter = home === "." ? [] : [{ line: commandLine(["cd", home]), then: "&&" }];
  const steps = [...enter, ...stepsOf("test", scripts)].filter(
    (step) => startsRunner(step) || !ONLY_CHECKS.test(step.line),
  );
  if (hasScript && !steps.some(startsRunner)) {
    // The last step is then a wrapper of the course's own.
    const launches = await launchesOf(joined(steps));
    steps.splice(-1, 1, ...launches.flatMap((launch) => stepsFor(launch, home)));
  }
  const calls = steps.filter(startsRunner);
  if (calls.length !== 1) throw noSingleRunner(calls.length, project, hasScript);
  return commandsOf(steps.slice(0, steps.indexOf(calls[0]!)), calls[0]!);
}

function commandsOf(before: Step[], call: Step): ScriptCommands {
  const exported = (step: Step): string | undefined =>
    /^(?:export|set) (\w+=[^$`]*)$/.exec(step.line)?.[1];
  const { line, env: own } = splitVariables(call.line);
  const settings = before.map((step) => splitVariables(exported(step) ?? "").env);
  const env: Record<string, string> = Object.assign({}, ...settings, call.env, own);
  const earlier = before.filter((step) => !exported(step));
  const needed = earlier.filter((step) => /^(cd|export) /.test(step.line));
  const hasMore = earlier.length > needed.length;
  const commands = (hasMore ? [needed, earlier] : [needed]).map((steps) => ({
    command: joined([...steps, { ...call, line: runningOnce(line) }]),
    runner: runnerIn(line)!,
    env: Object.keys(env).length > 0 ? env : undefined,
  }));
  const ends = earlier.every(({ then }) => then !== "&");
  return { commands, build: hasMore && ends ? joined(earlier) : undefined };
}
