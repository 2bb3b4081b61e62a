// Finds the slip behind a failure, from the student's own text and without a type checker.
import { moduleId, reachable } from "../bundle/modules.js";
import type { Failure } from "../sandbox/failure.js";
import { absentImports, absentMembers } from "./absent-names.js";
import { misnamedMethod, missingReturn, quotedConstant } from "./answers.js";
import { oddExpressions } from "./expressions.js";
import { suspectsInClasses } from "./fields.js";
import { adviseOnExport, adviseOnImport, adviseOnSyntax } from "./loading.js";
import { allOf } from "./source-text.js";
import { explainNotCallable, explainNothingThere, explainSlip } from "./thrown.js";
import { adviseOnCall } from "./unknown-method.js";
import { adviseOnUnknownName } from "./unknown-name.js";
import type { Advice, Suspect } from "./types.js";
import type { OwnFile, Workspace } from "./workspace.js";

const MOST_SUSPECTS_SHOWN = 2;
const suspects = new WeakMap<OwnFile, Suspect[]>();

/** The export that a check calls. */
type Subject = { file: string; name: string } | undefined;

function suspectsIn(file: OwnFile, workspace: Workspace): Suspect[] {
  const finders = [absentImports, suspectsInClasses, absentMembers, oddExpressions];
  if (!suspects.has(file))
    suspects.set(
      file,
      finders.flatMap((find) => find(file, workspace)),
    );
  return suspects.get(file)!;
}

function cause(text: string | undefined): Advice | undefined {
  return text === undefined ? undefined : { text, isCause: true };
}

/** For a failure whose own words name the slip. */
function adviseOnError({ reason, location }: Failure, workspace: Workspace): Advice | undefined {
  if (location && reason.includes(" does not compile: "))
    return cause(adviseOnSyntax(reason, location, workspace));
  const [, path, exported] = /^(.+) does not export ([\w$]+)\./.exec(reason) ?? [];
  const exporter = exported && workspace.files.find((file) => file.path === path);
  if (exporter) return adviseOnExport(exported, exporter);
  const file = workspace.fileAt(location);
  if (!file || !location) return undefined;
  const site = { file, location, workspace };
  const [, specifier] = /^Cannot import "(.*?)"/.exec(reason) ?? [];
  if (specifier) return cause(adviseOnImport(specifier, file, workspace));
  const [, unknown] = /ReferenceError: ([\w$]+) is not defined/.exec(reason) ?? [];
  if (unknown) return cause(adviseOnUnknownName(unknown, site));
  const [, receiver, method] = /TypeError: (.+)\.([\w$]+) is not a function/.exec(reason) ?? [];
  return cause(method ? adviseOnCall(receiver!, method, site) : explainSlip(reason));
}

/** The functions that these may run, going by the names that they mention. */
function reachedFrom(roots: string[], files: OwnFile[]): Set<string> {
  const reached = new Set(["", ...roots]);
  for (const name of reached)
    for (const { mentions } of files) mentions.get(name)?.forEach((each) => reached.add(each));
  return reached;
}

function adviseOnAnswer(
  failure: Failure,
  subject: Subject,
  workspace: Workspace,
): Advice | undefined {
  const { reason, calls = [], actual, expected, location, test } = failure;
  const start = subject ? moduleId("graded", subject.file) : workspace.fileAt(location)?.id;
  const imported = start && reachable(workspace.modules, [start]);
  const files = workspace.files.filter(({ id }) => !imported || imported.has(id));
  const lastCall = calls.at(-1)?.replace(/\/\/.*/, "") ?? test?.source ?? "";
  const named = allOf(
    /(?:no method named |a method |\.(?=[\w$]+ is not a function))([\w$]+)/g,
    reason,
  );
  const asked = [...named, ...(subject ? allOf(/\.([\w$]+)\(/g, lastCall).slice(0, 1) : [])];
  for (const name of location ? [] : asked) {
    const misnamed = misnamedMethod(name, files);
    if (misnamed) return misnamed;
  }
  const isLacking = (name: string): boolean =>
    !files.some(({ mentions, text }) => mentions.has(name) || text.includes(name));
  const lacking =
    actual === '"[object Object]"' && asked.includes("toString")
      ? "toString"
      : named.find((name) => workspace.starterCode.includes(` ${name}(`));
  if (lacking && !location && isLacking(lacking))
    return cause(`Your code has no method \`${lacking}\` yet.`);

  const isOwn = (name: string): boolean => files.some(({ mentions }) => mentions.has(name));
  const called = allOf(/([\w$]+)\(/g, lastCall).filter(isOwn);
  const roots = called.length > 0 ? called : [subject?.name ?? []].flat().filter(isOwn);
  const reached = roots.length > 0 ? reachedFrom(roots, files) : undefined;
  const isReached = (within: string): boolean => reached?.has(within) ?? true;
  const quoted = expected?.startsWith('"')
    ? undefined
    : quotedConstant(`${reason} ${actual}`, files, workspace, isReached);
  const unreturned =
    actual === "undefined" && roots.length === 1 ? missingReturn(roots[0]!, files) : undefined;
  if (quoted ?? unreturned) return quoted ?? unreturned;

  const found = files
    .flatMap((file) => suspectsIn(file, workspace))
    .filter(({ within }) => within.some(isReached))
    .slice(0, MOST_SUSPECTS_SHOWN)
    .map((suspect) => suspect.describe());
  if (found.length === 0) {
    const text = location && (explainNothingThere(reason) ?? explainNotCallable(reason));
    return text ? { text, isCause: false } : undefined;
  }
  const isCause = reached !== undefined || /\b(undefined|NaN|not a)\b/.test(`${reason} ${actual}`);
  const text = [...new Set(found.map((each) => each.text))].join("\n");
  return { text, isCause, location: isCause ? found[0]!.location : undefined };
}

/** It draws only on the failure itself, the student's files and the starter, so it reveals nothing. */
export function advise(
  failure: Failure,
  subject: Subject,
  workspace: Workspace,
): Advice | undefined {
  try {
    const named = adviseOnError(failure, workspace);
    const hasRun = !/ does not (compile|export)|^Cannot import |was not handed in/.test(
      failure.reason,
    );
    // An error that the student's own `throw` made, as in an unwritten method, says all there is.
    const isDeliberate = /^throw\b/.test(failure.location?.source ?? "");
    return (
      named ?? (hasRun && !isDeliberate ? adviseOnAnswer(failure, subject, workspace) : undefined)
    );
  } catch (error) {
    // Code that nests too deeply to be read again gets no advice.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
