import type TypeScript from "typescript";
import { UserError } from "../../base/errors.js";
import { isDeclarationFile } from "../../base/module-paths.js";
import type { BareFinding } from "./findings.js";
import { fileNameOf, type Programs } from "./program.js";
import type { JudgedFile, AnalysedSubmission } from "./submission.js";
import { typescript } from "./tools.js";

const JAVASCRIPT = /\.[cm]?js$/i;

function messageOf({ messageText }: TypeScript.Diagnostic): string {
  return typescript().flattenDiagnosticMessageText(messageText, "\n");
}

/** Settings that TypeScript refuses are the grader's fault. `empty` has no files. */
export function proveSettings(programs: Programs, empty: AnalysedSubmission): void {
  const program = programs.create(empty, []);
  const [problem] = [...program.getOptionsDiagnostics(), ...program.getGlobalDiagnostics()];
  if (problem)
    throw new UserError(`The assignment's tsconfig.json cannot be used. ${messageOf(problem)}`);
}

function wrongLanguage({ path }: JudgedFile): BareFinding {
  const message = "This is JavaScript, and types are marked. Write it as a .ts file.";
  return { file: path, line: 1, column: 1, rule: "not-typescript", message, severity: "error" };
}

/** Errors in the student's own files alone. `onFile` hears which one is being checked. */
export function typeErrors(
  programs: Programs,
  submission: AnalysedSubmission,
  onFile: (path: string) => void,
): BareFinding[] {
  const ts = typescript();
  const files = submission.judgedFiles();
  const untyped = files.filter(
    ({ path, judgedAs }) => JAVASCRIPT.test(path) && !JAVASCRIPT.test(judgedAs),
  );
  const paths = files.filter((file) => !untyped.includes(file)).map(({ path }) => path);
  const program = programs.create(submission, paths);
  const declarations = [...submission.texts.keys()].filter(isDeclarationFile);
  const errors = [...paths, ...declarations].flatMap((path) => {
    onFile(path);
    const file = program.getSourceFile(fileNameOf({ owner: "student", path }))!;
    // After a slip of syntax, what is said of the types is mostly its echo.
    const slips = program.getSyntacticDiagnostics(file);
    const all = slips.length > 0 ? slips : program.getSemanticDiagnostics(file);
    return ts
      .sortAndDeduplicateDiagnostics<TypeScript.Diagnostic>(all)
      .filter(({ category }) => category === ts.DiagnosticCategory.Error)
      .map((error): BareFinding => {
        const { line, character } = file.getLineAndCharacterOfPosition(error.start ?? 0);
        // The folders of the program in memory mean nothing to a student.
        const message = messageOf(error).replace(/(?<=["'])\/(student|provided)\//g, "");
        const place = { file: path, line: line + 1, column: character + 1 };
        return { ...place, rule: `TS${error.code}`, message, severity: "error" };
      });
  });
  return [...untyped.map(wrongLanguage), ...errors];
}
