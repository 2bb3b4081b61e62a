import type TypeScript from "typescript";
import { UserError } from "../../base/errors.js";
import { isDeclarationFile } from "../../base/module-paths.js";
import { isWrongLanguage, wrongLanguage, type BareFinding } from "./findings.js";
import { fileNameOf, type Programs } from "./program.js";
import type { AnalysedSubmission } from "./submission.js";
import { typescript } from "./tools.js";

/** These say that an import, or JSX, has no types. */
const UNTYPED_IMPORT = [2307, 2882, 7016];
const UNTYPED_JSX = [2875, 7026];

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

/** It is no fault of a student's that a project's package, style sheet or picture has no types here. */
function lacksTypes(
  { code, file, start = 0, length = 0 }: TypeScript.Diagnostic,
  submission: AnalysedSubmission,
): boolean {
  if (!UNTYPED_IMPORT.includes(code)) return UNTYPED_JSX.includes(code);
  const specifier = file!.text.slice(start + 1, start + length - 1);
  return !submission.isOwnCode(specifier);
}

/** Errors in the student's own files alone. `onFile` hears which one is being checked. */
export function typeErrors(
  programs: Programs,
  submission: AnalysedSubmission,
  onFile: (path: string) => void,
): BareFinding[] {
  const ts = typescript();
  const files = submission.judgedFiles();
  const untyped = files.filter(({ path, judgedAs }) => isWrongLanguage(path, judgedAs));
  const paths = files.filter((file) => !untyped.includes(file)).map(({ path }) => path);
  const program = programs.create(submission, paths);
  const declarations = submission.ownPaths().filter(isDeclarationFile);
  const errors = [...paths, ...declarations].flatMap((path) => {
    onFile(path);
    const file = program.getSourceFile(fileNameOf({ owner: "student", path }))!;
    // After a slip of syntax, what is said of the types is mostly its echo.
    const slips = program.getSyntacticDiagnostics(file);
    const all = slips.length > 0 ? slips : program.getSemanticDiagnostics(file);
    return ts
      .sortAndDeduplicateDiagnostics<TypeScript.Diagnostic>(all)
      .filter(({ category }) => category === ts.DiagnosticCategory.Error)
      .filter((error) => !(submission.isProject && lacksTypes(error, submission)))
      .map((error): BareFinding => {
        const { line, character } = file.getLineAndCharacterOfPosition(error.start ?? 0);
        // The folders of the program in memory mean nothing to a student.
        const message = messageOf(error).replace(/(?<=["'])\/(student|provided)\//g, "");
        const place = { file: path, line: line + 1, column: character + 1 };
        return { ...place, rule: `TS${error.code}`, message, severity: "error" };
      });
  });
  return [...untyped.map(({ path }) => wrongLanguage(path)), ...errors];
}
