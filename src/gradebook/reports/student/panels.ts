import type { PartFiles } from "./part-files.js";
import type { ShownCheck } from "./redact.js";

/** Parts, and the files that stand beside them. Either list may be empty. */
export interface Panel {
  parts: [string, ShownCheck[]][];
  paths: string[];
}

/** A line that a failure points at, and what is wrong there. */
export interface Blame {
  file: string;
  line: number;
  check: string;
  text: string;
  isWarning: boolean;
}

export function blamesOf(checks: readonly ShownCheck[]): Blame[] {
  return checks.flatMap((shown) => {
    const { location, called, reason = "", findings = [] } = (!shown.sealed && shown.failure) || {};
    const typeErrors = (shown.sealed ? shown : shown.failure)?.typeErrors ?? [];
    const check = `${shown.part}: ${shown.title}`;
    return [
      ...(location ? [{ ...location, check, text: reason, isWarning: false }] : []),
      ...(called ? [{ ...called, check, text: "A failed test calls this.", isWarning: true }] : []),
      ...findings.map(({ file, line, message, severity }) => {
        return { file, line, check, text: message, isWarning: severity === "warning" };
      }),
      ...typeErrors.map(({ file, line, message }) => {
        return { file, line, check: "Type error, not graded", text: message, isWarning: true };
      }),
    ];
  });
}

/**
 * A part stands beside the file that its checks call, or else the one that its failures point into.
 * Where neither is known it stands alone, since any other file would mislead.
 */
export function panelsOf(parts: Panel["parts"], called: PartFiles, allPaths: string[]): Panel[] {
  const calledBy = new Map(called);
  const pathsOf = ([part, checks]: Panel["parts"][number]): string[] =>
    [...(calledBy.get(part) ?? []), ...blamesOf(checks).map(({ file }) => file)].filter((path) =>
      allPaths.includes(path),
    );
  const panels: Panel[] = [];
  for (const part of parts) {
    const [path] = pathsOf(part);
    const shared = path === undefined ? undefined : panels.find(({ paths }) => paths[0] === path);
    if (shared) shared.parts.push(part);
    else panels.push({ parts: [part], paths: path === undefined ? [] : [path] });
  }
  const left = new Set(allPaths);
  for (const { paths } of panels) left.delete(paths[0]!);
  for (const { parts, paths } of panels)
    paths.push(...parts.flatMap(pathsOf).filter((path) => left.delete(path)));
  return left.size > 0 ? [...panels, { parts: [], paths: [...left] }] : panels;
}
