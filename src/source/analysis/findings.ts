import type { Linter } from "eslint";
import type { Finding } from "../../base/failure.js";
import { shorten } from "../../base/text/shorten.js";
import type { FindingsReport } from "./types.js";

const MOST_FINDINGS = 100;
const MOST_MESSAGE = 600;
const MOST_SOURCE = 200;

/** A finding before the text of its line is looked up. */
export type BareFinding = Omit<Finding, "source">;

export function remarkOf(file: string, found: Linter.LintMessage): BareFinding {
  const { ruleId, message } = found;
  const [line, column] = [found.line || 1, found.column || 1];
  const severity = found.severity === 2 ? "error" : "warning";
  return { file, line, column, rule: ruleId ?? "syntax", message, severity };
}

/** Whether a file is JavaScript, although the solution's file in its place is not. */
export function isWrongLanguage(path: string, namesake: string): boolean {
  return /\.[cm]?jsx?$/i.test(path) && /\.[cm]?tsx?$/i.test(namesake);
}

export function wrongLanguage(file: string): BareFinding {
  const ending = /x$/i.test(file) ? "tsx" : "ts";
  const message = `This is JavaScript, and types are marked. Write it as a .${ending} file.`;
  return { file, line: 1, column: 1, rule: "not-typescript", message, severity: "error" };
}

/** Whether a file is as the starter has it, but for its line ends. */
export function isUntouched(text: string, starters: string | undefined): boolean {
  const plain = (each: string): string => each.replace(/\r\n?/g, "\n");
  return typeof starters === "string" && plain(text) === plain(starters);
}

/** `remarks` are in reading order, and `texts` holds their files, unless those are a package's. */
export function reportOf(remarks: BareFinding[], texts: Map<string, string>): FindingsReport {
  const errors = remarks.filter(({ severity }) => severity === "error");
  const warnings = remarks.filter(({ severity }) => severity === "warning");
  const findings = [...errors, ...warnings].slice(0, MOST_FINDINGS).map((remark) => {
    const line = (texts.get(remark.file) ?? "")
      .split(/\r\n|[\n\r\u2028\u2029]/, remark.line)
      .at(-1)!;
    const source = shorten(line.trim(), MOST_SOURCE);
    return { ...remark, message: shorten(remark.message, MOST_MESSAGE), source };
  });
  return { findings, errors: errors.length, warnings: warnings.length };
}
