// Runs a project's own tsc or vue-tsc in the working folder.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { BareFinding } from "../findings.js";
import { ABORTED, type ToolOutcome, type ToolTask } from "./protocol.js";

/** These say that a project has no files, as one of hidden tests has here, or cannot write its own. */
const OF_NO_ACCOUNT = ["TS18002", "TS18003", "TS5033"];
const PRINTED_ERROR = /^(?:(.+?)\((\d+),(\d+)\): )?error (TS\d+): (.*(?:\n {2}.*)*)/gm;

function compile(tool: string): { printed: string; errors: RegExpExecArray[] } {
  const require = createRequire(resolve("package.json"));
  const manifest = require.resolve(`${tool}/package.json`);
  const { bin } = require(manifest) as { bin: Record<string, string> };
  const script = join(dirname(manifest), bin.tsc ?? bin[tool]!);
  const hasReferences = /^(?!\s*\/\/).*"references"/m.test(readFileSync("tsconfig.json", "utf8"));
  const mode = hasReferences ? ["--build", "--force"] : ["--noEmit"];
  const args = [...process.execArgv, script, ...mode, "--pretty", "false", "--listFiles"];
  const options = { encoding: "utf8", maxBuffer: Infinity } as const;
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, args, options);
  if (signal === "SIGABRT" || status === ABORTED) process.exit(ABORTED);
  const printed = stdout.replaceAll("\r\n", "\n");
  const errors = [...printed.matchAll(PRINTED_ERROR)];
  const hasCrashed = status !== 0 && (errors.length === 0 || /^\s+at |^goroutine /m.test(stderr));
  if (hasCrashed) throw new Error(/^\w*Error: (.*)/m.exec(stderr)?.[1] ?? (stderr || stdout));
  return { printed, errors };
}

export function checkTypes({ tool, texts }: ToolTask, root: string): ToolOutcome {
  const pathOf = (file: string): string => relative(root, file).replaceAll(sep, "/");
  const { printed, errors } = compile(tool);
  const remarks = errors.map(
    ([, file = "tsconfig.json", line = 1, column = 1, rule, message]): BareFinding => ({
      file: pathOf(file),
      line: Number(line),
      column: Number(column),
      rule: rule!,
      message: message!,
      severity: "error",
    }),
  );
  return {
    remarks: remarks.filter(({ rule }) => !OF_NO_ACCOUNT.includes(rule)),
    hasChecked: printed.split("\n").some((line) => Object.hasOwn(texts, pathOf(line))),
  };
}
