// Runs a project's own TypeScript on its tsconfig.json, and on each project that this refers to.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import type TypeScript from "typescript";
import { isScriptFile } from "../../../base/file-kinds.js";
import { isSettingsFile } from "../../../intake/test-files.js";
import type { BareFinding } from "../findings.js";
import { ABORTED, type ToolOutcome, type ToolTask } from "./protocol.js";

/** These say that a project has no files, as one of hidden tests has here, or cannot write its own. */
const OF_NO_ACCOUNT = [18002, 18003, 5033];
/** Lower codes are for syntax. */
const FIRST_TYPE_CODE = 2000;
const PRINTED_ERROR = /^(?:(.+?)\((\d+),(\d+)\): )?error TS(\d+): (.*(?:\n {2}.*)*)/gm;

interface TypeError {
  /** On disk. An error of the project as a whole has none. */
  file?: string;
  line: number;
  column: number;
  code: number;
  message: string;
}

interface Compiled {
  errors: TypeError[];
  /** The files that the compiler took in. */
  files: string[];
}

/** Packages are the same for every student, and parsing them is most of a compiler's work. */
const packageTrees = new Map<string, TypeScript.SourceFile | undefined>();

function hostFor(
  ts: typeof TypeScript,
  config: string,
  options: TypeScript.CompilerOptions,
): TypeScript.CompilerHost {
  const host = ts.createCompilerHost(options);
  const { getSourceFile } = host;
  host.jsDocParsingMode = ts.JSDocParsingMode?.ParseForTypeErrors;
  host.getSourceFile = (name, ...others) => {
    if (!name.includes("/node_modules/")) return getSourceFile(name, ...others);
    const key = `${config}\n${name}`;
    if (!packageTrees.has(key)) packageTrees.set(key, getSourceFile(name, ...others));
    return packageTrees.get(key);
  };
  // As in an editor, a project that is referred to need not have been built.
  return Object.assign(host, { useSourceOfProjectReferenceRedirect: () => true });
}

function compileInProcess(ts: typeof TypeScript, task: ToolTask): Compiled {
  const diagnostics: (readonly TypeScript.Diagnostic[])[] = [];
  const files: string[] = [];
  const configs = new Set([join(task.folder, "tsconfig.json")]);
  const onUnRecoverableConfigFileDiagnostic = (error: TypeScript.Diagnostic): unknown =>
    diagnostics.push([error]);
  // The loop also visits what is added on the way.
  for (const config of configs) {
    const reader = { ...ts.sys, onUnRecoverableConfigFileDiagnostic };
    const checkOnly = { noEmit: true, emitDeclarationOnly: false };
    const parsed = ts.getParsedCommandLineOfConfigFile(config, checkOnly, reader);
    if (!parsed) continue;
    const { fileNames: rootNames, options, projectReferences } = parsed;
    diagnostics.push(ts.getConfigFileParsingDiagnostics(parsed));
    for (const each of projectReferences ?? [])
      configs.add(resolve(ts.resolveProjectReferencePath(each)));
    if (rootNames.every(isSettingsFile)) continue;
    const host = hostFor(ts, config, options);
    const program = ts.createProgram({ rootNames, options, projectReferences, host });
    diagnostics.push(program.getOptionsDiagnostics(), program.getGlobalDiagnostics());
    for (const path of task.texts.keys()) {
      const file = program.getSourceFile(join(task.root, path));
      if (!file) continue;
      task.onWork(path);
      files.push(file.fileName);
      // After a slip of syntax, what is said of the types is mostly its echo.
      let found: readonly TypeScript.Diagnostic[] = program.getSyntacticDiagnostics(file);
      if (found.length === 0) found = program.getSemanticDiagnostics(file);
      if (found.length === 0 && (options.declaration || options.composite))
        found = program.getDeclarationDiagnostics(file);
      diagnostics.push(found);
    }
  }
  const errors = ts
    .sortAndDeduplicateDiagnostics(diagnostics.flat())
    .filter(({ category }) => category === ts.DiagnosticCategory.Error)
    .map(({ file, start = 0, code, messageText }): TypeError => {
      const { line = 0, character = 0 } = file?.getLineAndCharacterOfPosition(start) ?? {};
      const message = ts.flattenDiagnosticMessageText(messageText, "\n");
      return { file: file?.fileName, line: line + 1, column: character + 1, code, message };
    });
  return { errors, files };
}

/** For vue-tsc and TypeScript 7, which have no interface for programs. */
function compileByCommand(script: string, { folder }: ToolTask): Compiled {
  const hasReferences = /"references"/.test(readFileSync(join(folder, "tsconfig.json"), "utf8"));
  const mode = hasReferences ? ["--build", "--force"] : ["--noEmit"];
  const args = [...process.execArgv, script, ...mode, "--pretty", "false", "--listFiles"];
  const options = { cwd: folder, encoding: "utf8", maxBuffer: Infinity } as const;
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, args, options);
  if (signal === "SIGABRT" || status === ABORTED) process.exit(ABORTED);
  const printed = stdout.replaceAll("\r\n", "\n");
  const errors = [...printed.matchAll(PRINTED_ERROR)].map(
    ([, file, line = 1, column = 1, code, message]): TypeError => ({
      file: file && resolve(folder, file),
      ...{ line: Number(line), column: Number(column), code: Number(code), message: message! },
    }),
  );
  const hasCrashed = status !== 0 && (errors.length === 0 || /^\s+at |^goroutine /m.test(stderr));
  if (hasCrashed) throw new Error((stderr || stdout).replace(/^.{500,}$/gm, "").trim());
  return { errors, files: printed.split("\n").filter(isScriptFile) };
}

function compile(task: ToolTask): Compiled {
  const require = createRequire(join(task.folder, "package.json"));
  const ts = task.tool === "typescript" ? (require("typescript") as typeof TypeScript) : undefined;
  task.onWork();
  if (ts?.createProgram) return compileInProcess(ts, task);
  const manifest = require.resolve(`${task.tool}/package.json`);
  const { bin } = require(manifest) as { bin: Record<string, string> };
  return compileByCommand(join(dirname(manifest), bin.tsc ?? bin[task.tool]!), task);
}

export function checkTypes(task: ToolTask): ToolOutcome {
  const { root, texts } = task;
  const pathOf = (file: string): string => relative(root, file).replaceAll(sep, "/");
  const { errors, files } = compile(task);
  const remarks = new Map<string, BareFinding>();
  for (const { file, line, column, code, message } of errors) {
    if (OF_NO_ACCOUNT.includes(code)) continue;
    // An error of the whole project may be about one file, such as one outside `rootDir`.
    const path = pathOf(file ?? /'(.+?)'/.exec(message)?.[1] ?? root);
    const remark = { file: path, line, column, rule: `TS${code}`, message };
    // After bad settings, or a slip of syntax in any file, the command checks no types at all.
    const endsCheck =
      !file || !isScriptFile(file) || (code < FIRST_TYPE_CODE && path.includes("node_modules/"));
    if (texts.has(path)) remarks.set(JSON.stringify(remark), { ...remark, severity: "error" });
    else if (endsCheck) throw new Error(`${file ? `${path}: ` : ""}${message}`);
  }
  const hasChecked = files.some((file) => texts.has(pathOf(file)));
  return { remarks: [...remarks.values()], hasChecked, isReusable: true };
}
