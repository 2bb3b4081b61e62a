// Finds the slip behind a failure, from the student's own text and without a type checker.
import { isLoadFault, quotedIn, type Failure } from "../../base/failure.js";
import { isJsonFile } from "../../base/module-paths.js";
import { V8_ERRORS } from "../../base/node/v8-errors.js";
import { captures } from "../../base/text/captures.js";
import { moduleId, reachable } from "../bundle/modules.js";
import { absentImports, absentMembers } from "./absent-names.js";
import { indexOutside, misnamedMethod, missingReturn, quotedConstant } from "./answers.js";
import { oddArrays } from "./arrays.js";
import { oddConditions } from "./conditions.js";
import { oddExpressions } from "./expressions.js";
import { suspectsInClasses } from "./fields.js";
import { adviseOnExport, adviseOnImport, adviseOnSyntax } from "./loading.js";
import { lostValues } from "./lost-values.js";
import { reachedEarlier, reachedFrom } from "./reach.js";
import type { Suspect } from "./suspects.js";
import { explainNotCallable, explainNothingThere, explainSlip } from "./thrown.js";
import type { Advice } from "./types.js";
import { adviseOnCall } from "./unknown-method.js";
import { adviseOnUnknownName } from "./unknown-name.js";
import { adviseOnLeftoverThrow, hiddenMethod } from "./unreached.js";
import type { OwnFile, Workspace } from "./workspace.js";

const MOST_SUSPECTS_SHOWN = 2;
const suspects = new WeakMap<OwnFile, Suspect[]>();

/** The export that a check calls, or the modules that a test's file imports. */
interface Target {
  subject?: { file: string; name: string };
  imports?: string[];
}

function suspectsIn(file: OwnFile, workspace: Workspace): Suspect[] {
  const finders = [
    absentImports,
    suspectsInClasses,
    absentMembers,
    oddExpressions,
    oddConditions,
    oddArrays,
    lostValues,
  ];
  if (!suspects.has(file))
    suspects.set(
      file,
      finders.flatMap((find) => find(file, workspace)),
    );
  return suspects.get(file)!;
}

function certain(text: string | undefined): Advice | undefined {
  return text === undefined ? undefined : { text, isCause: true };
}

/** For a failure whose cause names the slip. */
function adviseOnCause({ cause, location }: Failure, workspace: Workspace): Advice | undefined {
  if (cause?.kind === "syntax-error" && location) {
    const { file, line } = location;
    const isScript = Object.hasOwn(workspace.texts, file) && !isJsonFile(file);
    return isScript
      ? certain(adviseOnSyntax(cause.message, workspace.texts[file]!, line))
      : undefined;
  }
  if (cause?.kind === "missing-export") {
    const exporter = workspace.files.find(({ path }) => path === cause.file);
    return exporter && adviseOnExport(cause.name, exporter);
  }
  const file = workspace.fileAt(location);
  if (!file || !location) return undefined;
  const site = { file, location, workspace };
  if (location.source.startsWith("throw ")) return certain(adviseOnLeftoverThrow(site));
  if (cause?.kind === "unresolved-import")
    return certain(adviseOnImport(cause.specifier, file, workspace));
  const error = quotedIn(cause);
  const [, unknown] = V8_ERRORS.notDefined.exec(error) ?? [];
  if (unknown) return certain(adviseOnUnknownName(unknown, site));
  const [, callee = "", wanted] = V8_ERRORS.notCallableAt.exec(error) ?? [];
  const [, receiver, method] = /^(.+)\.([\w$]+)$/.exec(callee) ?? [];
  const isMethod = method && wanted === "function";
  return certain(isMethod ? adviseOnCall(receiver!, method, site) : explainSlip(error));
}

/** For a method that a check asked for, and did not find as it should be. */
function adviseOnMethod(
  { cause, actual }: Failure,
  called: string[],
  files: OwnFile[],
  { starterCode }: Workspace,
): Advice | undefined {
  const [, member, wanted] = V8_ERRORS.notCallable.exec(quotedIn(cause)) ?? [];
  const uncallable = member && wanted === "function" ? [member] : [];
  const named = cause?.kind === "missing-method" ? [cause.name] : uncallable;
  const asked = [...named, ...called];
  for (const name of asked) {
    const advice =
      misnamedMethod(name, files) ?? (named.includes(name) && hiddenMethod(name, files));
    if (advice) return advice;
  }
  const lacking =
    actual === '"[object Object]"' && asked.includes("toString")
      ? "toString"
      : named.find((name) => starterCode.includes(` ${name}(`));
  if (!lacking || files.some(({ text }) => text.includes(lacking))) return undefined;
  return certain(`Your code has no method \`${lacking}\` yet.`);
}

function adviseOnAnswer(
  failure: Failure,
  { subject, imports = [] }: Target,
  workspace: Workspace,
): Advice | undefined {
  const { cause, calls = [], actual, expected, location, test } = failure;
  const error = quotedIn(cause);
  const blamed = subject ? undefined : workspace.fileAt(location);
  const starts = blamed
    ? [blamed.id]
    : (subject ? [subject.file] : imports).map((file) => moduleId("graded", file));
  const imported = starts.length > 0 && reachable(workspace.modules, starts);
  const files = workspace.files.filter(({ id }) => !imported || imported.has(id));
  const lastCall = calls.at(-1)?.replace(/\/\/.*/, "") ?? test?.source ?? "";
  const method = subject ? captures(/\.([\w$]+)\(/g, lastCall).slice(0, 1) : [];
  const onMethod = location ? undefined : adviseOnMethod(failure, method, files, workspace);
  if (onMethod) return onMethod;

  const isOwn = (name: string): boolean => files.some(({ mentions }) => mentions.has(name));
  const called = captures(/([\w$]+)\(/g, lastCall).filter(isOwn);
  const roots = called.length > 0 ? called : [subject?.name ?? []].flat().filter(isOwn);
  const reached = roots.length > 0 ? reachedFrom(roots, files) : undefined;
  const isReached = (within: string): boolean => reached?.has(within) ?? true;
  const quoted = expected?.startsWith('"')
    ? undefined
    : quotedConstant(`${error} ${actual}`, files, workspace, isReached);
  if (quoted) return quoted;

  const all = files.flatMap((file) => suspectsIn(file, workspace));
  const describe = (isWanted: (within: string) => boolean): ReturnType<Suspect["describe"]>[] =>
    all
      .filter(({ within }) => within.some(isWanted))
      .slice(0, MOST_SUSPECTS_SHOWN)
      .map((suspect) => suspect.describe());
  const textOf = (found: { text: string }[]): string =>
    [...new Set(found.map(({ text }) => text))].join("\n");
  const onUndefined =
    actual === "undefined" && roots.length === 1
      ? (missingReturn(roots[0]!, files) ?? indexOutside(roots[0]!, files))
      : undefined;
  const found = describe(isReached);
  if (found.length > 0) {
    const isCause = reached !== undefined || /\b(undefined|NaN|not a)\b/.test(`${error} ${actual}`);
    const text = textOf(onUndefined?.isCause ? [onUndefined, ...found] : found);
    return { text, isCause, location: isCause ? found[0]!.location : undefined };
  }
  if (onUndefined) return onUndefined;

  const earlier = reached && all.length > 0 ? reachedEarlier(calls, reached, files) : undefined;
  const text =
    textOf(describe((within) => earlier?.has(within) ?? false)) ||
    (location && (explainNothingThere(error) ?? explainNotCallable(error)));
  return text ? { text, isCause: false } : undefined;
}

/** Advice draws only on the failure, the student's files and the starter, so it reveals no secret. */
export function advise(failure: Failure, target: Target, workspace: Workspace): Advice | undefined {
  try {
    const named = adviseOnCause(failure, workspace);
    const hasRun = !isLoadFault(failure.cause);
    // An error that the student's own `throw` made, as in an unwritten method, says all there is.
    const isDeliberate = /^throw\b/.test(failure.location?.source ?? "");
    return (
      named ?? (hasRun && !isDeliberate ? adviseOnAnswer(failure, target, workspace) : undefined)
    );
  } catch (error) {
    // Code that nests too deeply to be read again gets no advice.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
