// A failed `expect` has no line of the student's in its stack, so this reads the test to find one.
import type { Failure } from "../../base/failure.js";
import { isScriptFile } from "../../base/file-kinds.js";
import type { Sources } from "../../base/sources.js";
import { shorten } from "../../base/text/shorten.js";
import { codeFilesOf } from "../../intake/test-files.js";
import {
  definitionsIn,
  endOfStatement,
  LONGEST_LINE,
  REQUEST,
  type Definition,
} from "./definitions.js";
import { bareCode, wordsIn } from "./source-text.js";

const MOST_LINES = 12;
const TEST_START = /^\s*(?:[xf]?it|x?test|specify)\b[.(]/;
const HOOK_START = /^\s*before(?:Each|All)?\(/;
/** What follows it is the expected value. */
const MATCHER = /\)\s*\.(?:to[A-Z.]|not\b|resolves\b|rejects\b)[^]*/;

const defined = new WeakMap<Sources, Definition[]>();

/** A function that goes out under another name: `subtract: add`, `exports.subtract = add` or `add as subtract`. */
const RENAMING =
  /(?<![\w$])(?:([\w$]+)(?:\s*:|\s*=)\s*([\w$]+)|([\w$]+) as ([\w$]+))(?=\s*(?:[,;}]|$))/gm;

function asExported(found: Definition[], text: string): Definition[] {
  if (found.length === 0) return [];
  const functions = new Map(
    found.flatMap((each) => (each.kind === "function" ? [[each.name, each]] : [])),
  );
  const renamed = [...bareCode(text).matchAll(RENAMING)].flatMap(
    ([, to, from, own = from, name = to]) => {
      const definition = own !== name && functions.get(own!);
      return definition ? { ...definition, name: name! } : [];
    },
  );
  const names = new Set(renamed.map(({ name }) => name));
  return [...renamed, ...found.filter(({ name, kind }) => kind !== "function" || !names.has(name))];
}

function definitionsOf(sources: Sources): Definition[] {
  if (!defined.has(sources)) {
    const paths = codeFilesOf(sources).filter(isScriptFile);
    defined.set(
      sources,
      paths.flatMap((path) =>
        asExported(definitionsIn(path, sources.files[path]!), sources.files[path]!),
      ),
    );
  }
  return defined.get(sources)!;
}

/** Adds the student's function that a failed assertion is about, if the test's text shows which. */
export function withCalledCode(
  failure: Failure,
  testFiles: Record<string, string>,
  sources: Sources,
): Failure {
  const { cause, location, test } = failure;
  if (cause?.kind !== "assertion" || location || !test || !Object.hasOwn(testFiles, test.file))
    return failure;
  const found = findCalled(testFiles[test.file]!, test.line, definitionsOf(sources));
  if (!found) return failure;
  const { file, line, name } = found;
  const lines = found.source.split("\n");
  const margin = new RegExp(`^\\s{0,${lines[0]!.search(/\S/)}}`);
  const shown = lines
    .slice(0, MOST_LINES)
    .map((each) => shorten(each.replace(margin, ""), LONGEST_LINE));
  const source = [...shown, ...(lines.length > MOST_LINES ? ["…"] : [])].join("\n");
  return { ...failure, called: { file, line, name, source } };
}

/**
 * It looks in the statement that failed, in those that gave its variables their values, in the
 * rest of the test from there upwards, and last in the hooks above it.
 */
function findCalled(text: string, line: number, all: Definition[]): Definition | undefined {
  const lines = text.split(/\r?\n/);
  const bare = bareCode(lines.join("\n")).split("\n");
  const statementAt = (first: number): string =>
    lines.slice(first, endOfStatement(bare, first) + 1).join("\n");
  const upwards = [...bare.keys()].slice(0, line).reverse();
  const start = upwards.find((at) => TEST_START.test(bare[at]!)) ?? 0;
  // The stack names the matcher's line, which may be the last of several.
  const isHeadOfFailed = (at: number): boolean =>
    /\b(expect|assert)\b/.test(bare[at]!) && endOfStatement(bare, at) >= line - 1;
  const head = upwards.find((at) => at >= start && isHeadOfFailed(at)) ?? line - 1;
  const failed = statementAt(head).replace(MATCHER, ")");
  const used = new Set(wordsIn(bareCode(failed)));
  const earlier = upwards.filter((at) => at >= start && at < head);
  const givesUsed = (at: number): boolean =>
    wordsIn(/^([^=(]*)=[^=>]/.exec(bare[at]!)?.[1] ?? "").some((name) => used.has(name));
  const hooks = upwards.filter((at) => HOOK_START.test(bare[at]!));
  const statements = [
    failed,
    ...earlier.filter(givesUsed).map(statementAt),
    ...earlier.map((at) => lines[at]!),
    ...hooks.map(statementAt),
  ];

  const helpers = definitionsIn("", text).filter(({ kind }) => kind === "function");
  const nearby = new Set(wordsIn(statements.join("\n")));
  const inFile = new Set(wordsIn(text));
  /** Of namesakes, the one whose class or file the test names. If that leaves several, it gives them all. */
  function likeliest(namesakes: Definition[]): Definition[] {
    const weightOf = ({ owner = "", file }: Definition): number =>
      4 * Number(nearby.has(owner)) +
      2 * Number(inFile.has(owner)) +
      Number(text.includes(file.replace(/^.*\/|\.\w+$/g, "")));
    const most = Math.max(...namesakes.map(weightOf));
    return namesakes.filter((each) => weightOf(each) === most);
  }
  const opened = new Set<Definition>();
  function calledIn(code: string): Definition[] {
    const route = routeOf(code, all);
    if (route) return [route];
    for (const { name, isMember, isCall } of usesIn(code)) {
      const helper = isMember ? undefined : helpers.find((each) => each.name === name);
      if (helper && opened.has(helper)) continue;
      if (helper) opened.add(helper);
      const kinds = isCall ? ["function", isMember ? "method" : "class"] : ["getter"];
      const found = helper
        ? calledIn(helper.source)
        : likeliest(all.filter((each) => each.name === name && kinds.includes(each.kind)));
      if (found.length > 0) return found;
    }
    return [];
  }
  for (const statement of statements) {
    const [found, rival] = calledIn(statement);
    if (found) return rival ? undefined : found;
  }
  return undefined;
}

/** Calls, JSX elements and members that are read: the outermost first, and of a chain its last. */
function usesIn(code: string): { name: string; isMember: boolean; isCall: boolean }[] {
  let depth = 0;
  const tokens = bareCode(code).matchAll(/([.<]?)([\w$]+)((?:<[\w$, [\]]*>)?\()?|[()]/g);
  const uses = [...tokens].flatMap(([token, before, name, call]) => {
    const use = { name: name!, isMember: before === ".", isCall: !!call || before === "<", depth };
    depth += token.endsWith("(") ? 1 : token === ")" ? -1 : 0;
    return name && (use.isCall || use.isMember) ? use : [];
  });
  return uses.reverse().sort((a, b) => a.depth - b.depth);
}

/** The handler of a request such as `api.get("/notes/1")`. A fixed path comes before a pattern. */
function routeOf(code: string, all: Definition[]): Definition | undefined {
  const [, verb, path = ""] = REQUEST.exec(code) ?? [];
  const asked = `${verb?.toUpperCase()} ${path}`.split("/");
  const fitting = all.filter(({ kind, name }) => {
    const steps = name.split("/");
    const fits = (step: string, at: number): boolean => step === asked[at] || step.startsWith(":");
    return kind === "route" && steps.length === asked.length && steps.every(fits);
  });
  return fitting.find(({ name }) => !name.includes(":")) ?? fitting[0];
}
