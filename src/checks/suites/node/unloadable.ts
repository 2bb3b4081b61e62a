// Recognises code that does not compile, and imports that lead nowhere, in any runner's words.
import { posix } from "node:path";
import { parse } from "acorn";
import type { Failure } from "../../../base/failure.js";
import { isRelative, withoutExtension } from "../../../base/module-paths.js";
import { shorten } from "../../../base/text/shorten.js";
import { syntaxFailure } from "../../../source/bundle/unloadable.js";
import type { ProjectText } from "./project-text.js";

const NOT_FOUND =
  /(?:Cannot find (?:module|package)|Failed to resolve (?:import|entry for package)|Directory import) ['"]([^'"\n]+)['"]|(?:Failed to load url|Could not locate module|No such built-in module:) (\S+)/;
const NO_EXPORT =
  /module '([^']{1,200})' does not provide an export named '([^']{1,100})'|Named export '([^']{1,100})' not found\. The requested module '([^']{1,200})'/;
const DOES_NOT_COMPILE =
  /SyntaxError|^Error: (Unexpected|Expected|Expression expected|Unterminated)|Transform failed|Parse fail|Failed to parse|PARSE_ERROR|RollupError|encountered an unexpected token|error TS\d+/;
const TYPESCRIPT_ERROR =
  /^(?:.{0,40}: )?([^\s:(]+)(?:\((\d+),\d+\):|:(\d+):\d+ -) error (TS\d+: .*)/m;
/** What follows a file's name: ":3" from most compilers, and ": Unexpected token (3:4)" from babel. */
const PLACE = /^(?::(\d+)|: .*\((\d+):\d+\))/;
const COMPILERS_WORDS = [
  /: ERROR: (.*)/,
  /\[PARSE_ERROR\] (?:Error: )?(.*)/,
  /SyntaxError: (?!.*Jest encountered)(.*)/,
];
const IMPORTED = /(?:from|import|\()\s{0,9}["'`]([^"'`\n]{1,200})["'`]/g;
const CODE_FILE = /\.[cm]?[jt]sx?$/;
const MOST_MESSAGE = 300;

/** The student's files that a text names, or else all of their code. */
function suspects(text: string, at: ProjectText): { files: string[]; areNamed: boolean } {
  const all = at.project.studentFiles.filter((path) => at.has(path));
  const words = new Set(
    text.split(/[\s:'"()[\],]+/).map((word) => word.replace(/^\//, "").replace(/\.$/, "")),
  );
  const named = all.filter((path) => words.has(path));
  return named.length > 0
    ? { files: named, areNamed: true }
    : { files: all.filter((path) => CODE_FILE.test(path)), areNamed: false };
}

/** Node names the path or the package that it looked for, and not what the import says. */
function unresolved(sought: string, text: string, at: ProjectText): Failure {
  const imports = suspects(text, at).files.flatMap((file) =>
    [...at.textOf(file).matchAll(IMPORTED)].map(({ 1: written, index }) => ({
      file,
      written: written!,
      index,
    })),
  );
  const leadsThere = ({ file, written }: (typeof imports)[number]): boolean =>
    isRelative(written)
      ? withoutExtension(posix.join(posix.dirname(file), written)) === withoutExtension(sought)
      : written.startsWith(`${sought}/`) || `node_modules/${written}` === sought;
  const found = imports.find(({ written }) => written === sought) ?? imports.find(leadsThere);
  const specifier = (found?.written ?? sought).slice(0, 100);
  const why = /^[./]/.test(specifier)
    ? "there is no such file"
    : "this assignment has no such package";
  return {
    reason: `Cannot import "${specifier}": ${why}.`,
    cause: { kind: "unresolved-import", specifier },
    location:
      found &&
      at.lineOf(found.file, at.textOf(found.file).slice(0, found.index).split("\n").length),
  };
}

function unexported(specifier: string, name: string, at: ProjectText): Failure {
  const ending = specifier.replace(/^[./]*\//, "/");
  const file = at.project.studentFiles.find((path) => `/${path}`.endsWith(ending)) ?? specifier;
  return {
    reason: `${file} does not export ${name}. Check the spelling, and that the word "export" stands before it.`,
    cause: { kind: "missing-export", file, name, exports: [] },
  };
}

const syntaxErrors = new WeakMap<object, Map<string, Failure | undefined>>();

/** Node gives no place for a syntax error in an ES module, and nor does an older Vite. */
function syntaxErrorIn(file: string, at: ProjectText): Failure | undefined {
  const known = syntaxErrors.get(at.project) ?? new Map<string, Failure | undefined>();
  syntaxErrors.set(at.project, known);
  if (known.has(file) || !/\.[cm]?js$/.test(file)) return known.get(file);
  known.set(file, undefined);
  try {
    parse(at.textOf(file), { ecmaVersion: "latest", sourceType: "module" });
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    if (loc) known.set(file, syntaxFailure(file, withoutPlace(message), at.lineOf(file, loc.line)));
  }
  return known.get(file);
}

function withoutPlace(message: string): string {
  return shorten(message.replace(/ \(\d+:\d+\):?$/, ""), MOST_MESSAGE);
}

function uncompiled(text: string, isLoading: boolean, at: ProjectText): Failure | undefined {
  const [, typed = "", line, otherLine, remark] = TYPESCRIPT_ERROR.exec(text) ?? [];
  if (remark) {
    const file =
      Object.keys(at.project.files).find((path) => `/${path}`.endsWith(`/${typed}`)) ?? typed;
    return syntaxFailure(
      file,
      shorten(remark, MOST_MESSAGE),
      at.isStudents(file) ? at.lineOf(file, Number(line ?? otherLine)) : undefined,
    );
  }
  const { files, areNamed } = suspects(text, at);
  // `JSON.parse` throws a SyntaxError too, and an unused file may be broken without harm.
  if (!areNamed && (!isLoading || /JSON|regular expression/.test(text))) return undefined;
  const file = files[0] ?? "";
  const afterNames = areNamed ? text.split(file).slice(1) : [];
  const [, after, within] = afterNames.map((rest) => PLACE.exec(rest)).find(Boolean) ?? [];
  if (!(after ?? within))
    for (const each of files) if (syntaxErrorIn(each, at)) return syntaxErrorIn(each, at);
  if (!areNamed) return undefined;
  const said =
    COMPILERS_WORDS.map((words) => words.exec(text)?.[1]).find(Boolean) ?? text.split("\n")[0]!;
  const place = after ?? within;
  return syntaxFailure(
    file,
    withoutPlace(said.replace(`${file}: `, "")),
    place ? at.lineOf(file, Number(place)) : undefined,
  );
}

/** `text` is an error's name and message, or the output of a step, and has been cleaned. */
export function explainUnloadable(
  text: string,
  isLoading: boolean,
  at: ProjectText,
): Failure | undefined {
  const [, quoted, bare] = NOT_FOUND.exec(text) ?? [];
  const sought = quoted ?? bare;
  if (sought !== undefined) return unresolved(sought, text, at);
  const [, from, name, other, otherFrom] = NO_EXPORT.exec(text) ?? [];
  if (from ?? otherFrom) return unexported((from ?? otherFrom)!, (name ?? other)!, at);
  return DOES_NOT_COMPILE.test(text) ? uncompiled(text, isLoading, at) : undefined;
}
