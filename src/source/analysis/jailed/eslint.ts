// Runs a project's own ESLint, of version 7 to 10.
import { createRequire } from "node:module";
import { extname, join, sep } from "node:path";
import type { ESLint, Linter } from "eslint";
import { isScriptFile } from "../../../base/file-kinds.js";
import { remarkOf } from "../findings.js";
import { withoutLintSwitches } from "./defuse.js";
import type { ToolOutcome, ToolTask } from "./protocol.js";

/** These plugins remember a file by its whole path, if at all. Any other gets a new process. */
const FORGETFUL_PLUGINS =
  /^(@typescript-eslint|@stylistic(\/\w+)?|flowtype|import|jest|jsx-a11y|n|node|prettier|promise|react|react-hooks|react-refresh|standard|testing-library|vitest|vue)\//;
const REMEMBERING_RULE = "import/no-unused-modules";

/** One file's settings, as either kind of config gives them. */
interface FileConfig extends Pick<Linter.Config, "languageOptions" | "settings"> {
  rules?: Record<string, [level: unknown, ...options: unknown[]]>;
  parser?: string | null;
  parserOptions?: Linter.ParserOptions;
}

function openEslint({ tool, folder }: ToolTask): ESLint {
  const require = createRequire(join(folder, "package.json"));
  const main = require("eslint") as { ESLint: typeof ESLint };
  const isFlatByDefault = Number.parseInt(main.ESLint.version) >= 9;
  const isFlat = tool === "eslint";
  const Class: typeof ESLint =
    isFlat === isFlatByDefault
      ? main.ESLint
      : require("eslint/use-at-your-own-risk")[isFlat ? "FlatESLint" : "LegacyESLint"];
  // typescript-eslint notes the folder of each config that it has met, and refuses a second.
  for (const [path, module] of Object.entries(require.cache))
    if (path.endsWith(join("typescript-estree", "dist", "clear-caches.js")))
      module!.exports.clearCaches();
  return new Class({ cwd: folder, allowInlineConfig: false });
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

function rulesAt({ rules = {} }: FileConfig, ...levels: unknown[]): string[] {
  return Object.keys(rules).filter((name) => levels.includes(rules[name]![0]));
}

/** Whether these settings give the same findings whatever the process has linted before. */
function isForgetful(config: FileConfig, firstRoot: string): boolean {
  const { languageOptions, rules, settings = {} } = config;
  const parsing = (languageOptions?.parserOptions ?? config.parserOptions ?? {}) as object;
  const needsTypes = Object.entries(parsing).some(
    ([name, is]) => is && /project|programs/.test(name),
  );
  const resolvers = settings["import/resolver"] ?? "node";
  const resolverNames = typeof resolvers === "string" ? [resolvers] : Object.keys(resolvers);
  const inJson = (path: string): string => JSON.stringify(path).slice(1, -1);
  // A package of shared settings is loaded once, and may have noted the working folder.
  const namesFirstRoot = JSON.stringify([rules, settings])
    .replaceAll(inJson(firstRoot + sep + "node_modules"), "")
    .includes(inJson(firstRoot));
  return (
    !needsTypes &&
    !namesFirstRoot &&
    resolverNames.every((name) => /(^|resolver-)node\b/.test(name)) &&
    rulesAt(config, 1, 2, "warn", "error").every(
      (name) => !name.includes("/") || (FORGETFUL_PLUGINS.test(name) && name !== REMEMBERING_RULE),
    )
  );
}

/** `firstRoot` is where the process's first submission lay. */
export async function lint(task: ToolTask, firstRoot: string): Promise<ToolOutcome> {
  const eslint = openEslint(task);
  const outcome: ToolOutcome = { remarks: [], hasChecked: false, isReusable: true };
  for (const [path, text] of task.texts) {
    const filePath = join(task.root, path);
    if (await eslint.isPathIgnored(filePath)) continue;
    const config = (await eslint.calculateConfigForFile(filePath)) as FileConfig | undefined;
    if (!config) continue;
    if (task.tool === "eslintrc" && !(await isMeantByEslintrc(eslint, filePath, config))) continue;
    task.onWork(path);
    const [result] = await eslint.lintText(withoutLintSwitches(text), { filePath });
    const messages = result?.messages ?? [];
    outcome.remarks = outcome.remarks.concat(messages.map((message) => remarkOf(path, message)));
    outcome.hasChecked ||= rulesAt(config, 2, "error").length > 0;
    // ESLint reports whatever a parser throws as a slip of syntax, so only a new process is believed.
    outcome.isReusable &&= isForgetful(config, firstRoot) && !messages.some(({ fatal }) => fatal);
  }
  return outcome;
}
