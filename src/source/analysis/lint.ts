import { resolve } from "node:path";
import { compileFunction } from "node:vm";
import type { ESLint, Linter } from "eslint";
import type TypeScript from "typescript";
import type TypeScriptEslint from "typescript-eslint";
import { messageOf, UserError } from "../../base/errors.js";
import { remarkOf, type BareFinding } from "./findings.js";
import { fileNameOf, type Programs } from "./program.js";
import type { AnalysedSubmission } from "./submission.js";
import { requireLintTool } from "./tools.js";
import type { LintSettings, ProjectSettings } from "./types.js";

/** Patterns in a config are matched from this folder, which is never read. */
const ROOT = resolve("/project");
const PLUGIN = "@typescript-eslint";

interface Parser {
  parseForESLint(text: string, options: Linter.ParserOptions): Linter.ESLintParseResult;
}
type RuleTable = Record<string, { meta: { docs?: { requiresTypeChecking?: boolean } } }>;

async function configOf({ rules, config }: LintSettings, isProject = false): Promise<unknown[]> {
  if (config !== undefined) {
    const module = { exports: {} as { default?: unknown } };
    compileFunction(config, ["module", "exports", "require"])(
      module,
      module.exports,
      requireLintTool,
    );
    return [await (module.exports.default ?? module.exports)].flat(Infinity);
  }
  const { plugin, configs } = requireLintTool<typeof TypeScriptEslint>("typescript-eslint");
  const { node, browser } = requireLintTool<Record<string, object>>("globals");
  const languageOptions = { globals: { ...(isProject && browser), ...node } };
  if (!rules) {
    const { recommended } = requireLintTool<typeof import("@eslint/js")>("@eslint/js").configs;
    const commonJs = {
      files: ["**/*.{js,cjs,jsx}"],
      rules: { [`${PLUGIN}/no-require-imports`]: "off" },
    };
    return [
      { languageOptions },
      recommended,
      ...configs.recommended,
      ...(isProject ? [commonJs] : []),
    ];
  }
  const table = (plugin as unknown as { rules: RuleTable }).rules;
  const projectService = Object.keys(rules).some(
    (name) => table[name.replace(`${PLUGIN}/`, "")]?.meta.docs?.requiresTypeChecking,
  );
  return [
    { plugins: { [PLUGIN]: plugin }, languageOptions, rules },
    { languageOptions: { parserOptions: { projectService } } },
  ];
}

/** Lints one assignment's submissions, one at a time. */
export class SubmissionLinter {
  #eslint!: ESLint;
  /** The file at hand, and its program for the rules that need types. */
  #current!: { fileName: string; program(): TypeScript.Program };
  /** ESLint would report what the parser throws as a slip of the student's syntax. */
  #ownErrors: unknown[] = [];
  #needsTypes = false;

  /** `programs` is called only if some rule needs types. */
  private constructor(private readonly programs: () => Programs) {}

  static async open(
    settings: LintSettings,
    { solutionPaths, isProject }: ProjectSettings,
    programs: () => Programs,
  ): Promise<SubmissionLinter> {
    const linter = new SubmissionLinter(programs);
    try {
      await linter.#configure(await configOf(settings, isProject), solutionPaths);
    } catch (error) {
      throw new UserError(`The assignment's ESLint settings cannot be used. ${messageOf(error)}`);
    }
    return linter;
  }

  get needsTypes(): boolean {
    return this.#needsTypes;
  }

  /** `onFile` hears which file is being linted. */
  async lint(
    submission: AnalysedSubmission,
    onFile: (path: string) => void,
  ): Promise<BareFinding[]> {
    const files = submission.judgedFiles();
    const paths = files.map(({ path }) => path);
    let made: TypeScript.Program | undefined;
    const program = (): TypeScript.Program => (made ??= this.programs().create(submission, paths));
    const remarks: BareFinding[][] = [];
    for (const { path, text, judgedAs } of files) {
      onFile(path);
      this.#current = { fileName: fileNameOf({ owner: "student", path }), program };
      const options = { filePath: resolve(ROOT, judgedAs), warnIgnored: false };
      const [result] = await this.#eslint.lintText(text, options);
      if (this.#ownErrors.length > 0) throw this.#ownErrors.splice(0)[0];
      remarks.push((result?.messages ?? []).map((message) => remarkOf(path, message)));
    }
    return remarks.flat();
  }

  async #configure(config: unknown[], solutionPaths: string[]): Promise<void> {
    const { parser } = requireLintTool<{ parser: Parser }>("typescript-eslint");
    const inMemory: Parser = {
      parseForESLint: (text, options) => parser.parseForESLint(text, this.#withProgram(options)),
    };
    const overrideConfig = [
      { files: ["**/*.{ts,mts,cts,tsx,js,mjs,cjs,jsx}"] },
      ...config,
      {
        languageOptions: { parser: inMemory },
        linterOptions: { noInlineConfig: false, reportUnusedDisableDirectives: "off" },
      },
    ] as Linter.Config[];
    this.#eslint = new (requireLintTool<typeof import("eslint")>("eslint").ESLint)({
      cwd: ROOT,
      overrideConfigFile: true,
      overrideConfig,
      allowInlineConfig: false,
    });
    let canFail = false;
    for (const path of solutionPaths) {
      const own = await this.#eslint.calculateConfigForFile(resolve(ROOT, path));
      const { projectService, project } = (own?.languageOptions.parserOptions ??
        {}) as Linter.ParserOptions;
      this.#needsTypes ||= Boolean(projectService || project);
      canFail ||= Object.values(own?.rules ?? {}).some(([level]) => level === 2);
    }
    if (!canFail) throw new Error(`No rule is an "error" in any of the students' files.`);
  }

  /** Where a config asks for a project on disk, the parser gets the one in memory. */
  #withProgram(options: Linter.ParserOptions): Linter.ParserOptions {
    const { project, projectService, ...others } = options;
    const own = { filePath: this.#current.fileName, disallowAutomaticSingleRunInference: true };
    try {
      const programs = project || projectService ? [this.#current.program()] : undefined;
      return { ...others, ...own, tsconfigRootDir: ROOT, programs };
    } catch (error) {
      this.#ownErrors.push(error);
      throw error;
    }
  }
}
