// From a project's test script to a command that runs only its tests, once, and then ends.
import { UserError } from "../../base/errors.js";
import { commandLine } from "../../base/text/command-line.js";
import { runnerIn } from "../../checks/suites/guess-runner.js";
import type { TestCommand } from "../../checks/suites/node/types.js";
import type { FoundProject, Manifest } from "./project.js";

/** A word of a shell's line with its quotes, or one of the signs between commands. */
const WORD = /(?:[^\s"'&;|]|(?<=>)&|"[^"]*"|'[^']*')+|[&;|]+/g;
const LAUNCHERS =
  /^(?:(?:npx(?: --?[\w-]+)*|corepack|pnpm exec|npm exec(?: --)?|pnpm|yarn|bunx|cross-env) )+/;
const CALLS_SCRIPT =
  /^(?:corepack )?(?:npm|pnpm|yarn)(?: -s| --silent)? (?:run(?:-script)? )?(?:-s |--silent )?([\w:.-]+)(?: --(?= ))?(.*)$/;
const INTERACTIVE =
  /^(--watch(All|-all)?(=.*)?|--ui|--open|--inspect\S*|--reporters=.*|watch|dev)$/;
const NO_BUILD = /lint|prettier|format|^echo\b|--noEmit/i;
const MOST_NESTING = 10;

/** The commands of a script in order, with those of any script that it calls in their places. */
function stepsOf(name: string, scripts: Record<string, string>, depth = 0, more = ""): string[] {
  const words = [scripts[`pre${name}`] ?? [], scripts[name]! + more]
    .flat()
    .join(" && ")
    .match(WORD);
  const steps = (words ?? [])
    .map((word) => (/^[&;|]+$/.test(word) ? "\n" : word))
    .join(" ")
    .split("\n");
  return steps
    .map((step) => step.trim())
    .filter(Boolean)
    .flatMap((step) => {
      const [, called = "", rest = ""] = CALLS_SCRIPT.exec(step) ?? [];
      const isScript = Object.hasOwn(scripts, called) && called !== name && depth < MOST_NESTING;
      if (!isScript) return step.replace(LAUNCHERS, "");
      // A lint script may be made of steps that do not say what they are for.
      return NO_BUILD.test(called) ? [] : stepsOf(called, scripts, depth + 1, rest);
    });
}

function withEnv(step: string): Pick<TestCommand, "command" | "env"> {
  const words = step.match(WORD)!;
  const start = words.findIndex((word) => !/^\w+=[^$`]*$/.test(word));
  const pairs = words.slice(0, start).map((word) => word.replace(/["']/g, "").split(/=(.*)/, 2));
  const command = words.slice(start).join(" ").replace(LAUNCHERS, "");
  return { command, env: pairs.length > 0 ? Object.fromEntries(pairs) : undefined };
}

function runningOnce(command: string): string {
  const runner = runnerIn(command);
  const kept = command
    .match(WORD)!
    .filter((word) => !INTERACTIVE.test(word) && !(word === "-w" && runner !== "jest"));
  const line = kept.join(" ");
  return runner === "vitest" && !kept.some((word) => /^(--)?run$/.test(word))
    ? line.replace(/vitest\S*/, "$& run")
    : line;
}

function usualCommand(
  { dependencies, devDependencies }: Manifest,
  usesNodeTest: boolean,
): string | undefined {
  const declared = { ...dependencies, ...devDependencies };
  return (
    ["vitest", "jest", "mocha"].find((name) => name in declared) ??
    (usesNodeTest ? "node --test" : undefined)
  );
}

/**
 * The commands to try: the runner alone, and then after the script's earlier steps, such as `tsc`.
 * `launchedBy` gives the runner's call that some other program makes, if it makes one.
 */
export async function commandsFor(
  { manifest, home, root, files }: FoundProject,
  launchedBy: (step: string) => Promise<string[] | undefined>,
): Promise<TestCommand[]> {
  const { scripts = {} } = manifest;
  const usesNodeTest = (): boolean =>
    files.paths.some((path) => /[jt]s$/.test(path) && files.text(path).includes("node:test"));
  const hasScript = typeof scripts.test === "string" && !scripts.test.includes("no test specified");
  const steps = hasScript
    ? stepsOf("test", scripts)
    : [usualCommand(manifest, usesNodeTest()) ?? []].flat();
  const enter = home === "." ? [] : [commandLine(["cd", home])];
  for (const [at, step] of steps.entries()) {
    if (steps.some(runnerIn) || NO_BUILD.test(step)) continue;
    const words = await launchedBy([...enter, step].join(" && "));
    if (words) steps[at] = [step.match(/^(\w+=\S* )*/)![0], commandLine(words)].join("");
  }
  const calls = steps.filter(runnerIn);
  if (calls.length !== 1) {
    const cause = !hasScript
      ? `${root} has no package.json with a "test" script.`
      : `The test script starts ${calls.length === 0 ? "none" : "more than one"} of vitest, jest, mocha and node --test.`;
    throw new UserError(
      `${cause} Give the command that runs the tests with --command. If it starts another runner, also give the JUnit XML file that it writes with --junit.`,
    );
  }
  const { command, env } = withEnv(calls[0]!);
  const earlier = steps.slice(0, steps.indexOf(calls[0]!)).filter((step) => !NO_BUILD.test(step));
  return (earlier.length > 0 ? [[], earlier] : [[]]).map((before) => ({
    command: [...enter, ...before, runningOnce(command)].join(" && "),
    runner: runnerIn(command)!,
    env,
  }));
}
