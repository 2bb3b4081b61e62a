// The instructor's command, and what is added to it.
import { distPath } from "../../../base/installation.js";
import { SERVICES_FILE } from "./jailed/protocol.js";
import { runLimits } from "./limits.js";
import type { TestCommand } from "./types.js";

export const SCRIPT_FOLDER = distPath("assets", "jailed");
const OPTIONS_VARIABLE = "GRADEBOX_NODE_OPTIONS";
const RUNNER_CALL = /^(npx\s+)?(jest|vitest|_?mocha|node|tsx)(\s|$)/;

/** Whether anything is run before the runner, or beside it. */
export function hasSteps({ command }: TestCommand): boolean {
  return /[&|;\n`]|\$\(/.test(command.replace(/"[^"$`]*"|'[^']*'/g, ""));
}

export function differencesOf(command: TestCommand): string[] {
  const { runner, env = {}, services = {} } = command;
  const setsVariables = /^\s*(cross-env\s|env\s|\w+=)/.test(command.command);
  return [
    runner === "junit" && "a runner that the isolate lacks",
    (setsVariables || Object.keys(env).length > 0) && "environment variables",
    Object.keys(services).length > 0 && "services",
    hasSteps(command)
      ? "steps before the runner"
      : !setsVariables &&
        !RUNNER_CALL.test(command.command.trim()) &&
        "a wrapper around the runner",
  ].filter((each) => each !== false);
}

/** Our script reaches every Node process of the command through NODE_OPTIONS. */
export function shellCommand(
  { command, env = {}, services = {} }: TestCommand,
  memoryMb: number,
): { line: string; env: Record<string, string> } {
  const script = JSON.stringify(distPath("assets", "jailed", "jailed.cjs"));
  // Any flag of V8's makes Node compile its own modules anew, so the heap's is set only when needed.
  const heap = memoryMb > runLimits().memoryMb ? `--max-old-space-size=${memoryMb} ` : "";
  const options = `--require ${script} ${heap}`;
  // The shell joins our options to the command's own, however those are quoted.
  const line = command.replace(/\bNODE_OPTIONS=/g, (name) => `${name}"$${OPTIONS_VARIABLE}"`);
  return {
    line: Object.keys(services).length > 0 ? `node ${SERVICES_FILE} && (${line})` : line,
    env: {
      // Testing Library would otherwise put the whole page in each error, which is also slow.
      DEBUG_PRINT_LIMIT: "0",
      ...env,
      [OPTIONS_VARIABLE]: options,
      NODE_OPTIONS: options + (env.NODE_OPTIONS ?? ""),
    },
  };
}
