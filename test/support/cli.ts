import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));
export const cliPath = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** Starts a program. `finished` resolves whatever its exit code. */
export function start(command, args, options = {}) {
  const env = { ...process.env, NO_COLOR: "1", ...options.env };
  const child = spawn(command, args, { cwd: projectRoot, ...options, env });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const finished = new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code, signal) => resolve({ code, signal, ...output }));
  });
  return { child, output, finished };
}

export function startGradebox(args, options) {
  return start(process.execPath, [cliPath, ...args], options);
}

/** Runs the real command line to its end: `{ code, stdout, stderr }`. */
export function gradebox(args, options) {
  return startGradebox(args, options).finished;
}

/** Runs a command with `--json` and parses what it prints. */
export async function gradeboxJson(args, options) {
  const { code, stdout, stderr } = await gradebox([...args, "--json"], options);
  if (code !== 0 && code !== 1) throw new Error(`gradebox exited with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}
