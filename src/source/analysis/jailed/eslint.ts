// Runs a project's own ESLint, of version 7 to 10, in the working folder.
import { createRequire } from "node:module";
import { extname, join, resolve } from "node:path";
import type { ESLint, Linter } from "eslint";
import { isScriptFile } from "../../../base/file-kinds.js";
import { withoutLintSwitches } from "../defuse.js";
import { remarkOf } from "../findings.js";
import type { ToolOutcome, ToolTask } from "./protocol.js";

/** One file's settings, as either kind of config gives them. */
interface FileConfig {
  rules?: Record<string, [level: unknown, ...options: unknown[]]>;
  parser?: string | null;
  parserOptions?: Linter.ParserOptions;
}

function openEslint(isFlat: boolean): ESLint {
  const require = createRequire(resolve("package.json"));
  const main = require("eslint") as { ESLint: typeof ESLint };
  const isFlatByDefault = Number.parseInt(main.ESLint.version) >= 9;
  const Class: typeof ESLint =
    isFlat === isFlatByDefault
      ? main.ESLint
      : require("eslint/use-at-your-own-risk")[isFlat ? "FlatESLint" : "LegacyESLint"];
  return new Class({ allowInlineConfig: false });
}

/** An .eslintrc leaves the choice of files to `--ext`, so this takes each kind that it can parse. */
async function isMeantByEslintrc(eslint: ESLint, path: string, own: FileConfig): Promise<boolean> {
  if (/\.[cm]?jsx?$/.test(path)) return true;
  const language = /\.[cm]?tsx?$/.test(path) ? "typescript" : extname(path).slice(1);
  const parsers = [own.parser?.split("node_modules").at(-1), own.parserOptions?.parser];
  if (isScriptFile(path) && JSON.stringify(parsers).includes(language)) return true;
  const withoutOverrides: unknown = await eslint.calculateConfigForFile(`${path}~`);
  return JSON.stringify(own) !== JSON.stringify(withoutOverrides);
}

export async function lint({ tool, texts }: ToolTask, root: string): Promise<ToolOutcome> {
  const eslint = openEslint(tool === "eslint");
  const outcome: ToolOutcome = { remarks: [], hasChecked: false };
  for (const [path, text] of Object.entries(texts)) {
    const filePath = join(root, path);
    if (await eslint.isPathIgnored(filePath)) continue;
    const config = (await eslint.calculateConfigForFile(filePath)) as FileConfig | undefined;
    if (!config) continue;
    if (tool === "eslintrc" && !(await isMeantByEslintrc(eslint, filePath, config))) continue;
    const [result] = await eslint.lintText(withoutLintSwitches(text), { filePath });
    for (const message of result?.messages ?? []) outcome.remarks.push(remarkOf(path, message));
    const levels = Object.values(config.rules ?? {}).map(([level]) => level);
    outcome.hasChecked ||= levels.includes(2) || levels.includes("error");
  }
  return outcome;
}
