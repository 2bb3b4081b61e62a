import type { Finding } from "../../base/failure.js";
import { shorten } from "../../base/text/shorten.js";
import type { AnalysisReport } from "./types.js";

const MOST_FINDINGS = 100;
const MOST_MESSAGE = 600;
const MOST_SOURCE = 200;

/** A finding before the text of its line is looked up. */
export type BareFinding = Omit<Finding, "source">;

/** `remarks` are in reading order, and `texts` holds their files. */
export function reportOf(remarks: BareFinding[], texts: Map<string, string>): AnalysisReport {
  const errors = remarks.filter(({ severity }) => severity === "error");
  const warnings = remarks.filter(({ severity }) => severity === "warning");
  const findings = [...errors, ...warnings].slice(0, MOST_FINDINGS).map((remark) => {
    const line = texts
      .get(remark.file)!
      .split(/\r\n|[\n\r\u2028\u2029]/, remark.line)
      .at(-1)!;
    const source = shorten(line.trim(), MOST_SOURCE);
    return { ...remark, message: shorten(remark.message, MOST_MESSAGE), source };
  });
  return { findings, errors: errors.length, warnings: warnings.length };
}
