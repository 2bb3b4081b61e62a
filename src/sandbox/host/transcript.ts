import type { Key } from "../guest/protocol.js";
import { cloneWith, objectsWithin } from "../values/clone.js";
import { liveOf } from "../values/live.js";
import { show } from "../values/show.js";
import { Word } from "../values/word.js";
import type { Export } from "./subject.js";

export interface CallRecord {
  /** "subject" reads an export that is no function, and "callback" is the student's call of ours. */
  action:
    "call" | "new" | "read" | "write" | "delete" | "instanceof" | "subject" | "callback" | "wait";
  /** The stand-in that it is done to. Absent for the subject. */
  target?: object;
  /** Empty for the target itself. */
  member: Key;
  args: unknown[];
  /** Absent if the call did not return. */
  outcome?: { value: unknown };
}

type Names = Map<unknown, string>;

const MAX_LINES = 30;

function accessor(member: Key): string {
  if (typeof member !== "string") return `[Symbol.${member[0]}]`;
  if (/^[A-Za-z_$][\w$]{0,99}$/.test(member)) return `.${member}`;
  return `[${/^\d{1,9}$/.test(member) ? member : show(member)}]`;
}

function standInsWithin(value: unknown): object[] {
  return Object(value) === value ? [...objectsWithin(value)].filter(liveOf) : [];
}

/** A function that was read from an object is known by its place there, as in `Vec.zero`. */
function isPlaceOfFunction({ action, outcome }: CallRecord): boolean {
  return action === "read" && typeof outcome?.value === "function";
}

/** The language looks these up by itself, as when it ends a loop early or makes text of an object. */
function isUnusedHook({ action, member, outcome }: CallRecord): boolean {
  const isHook = typeof member !== "string" || ["return", "then", "toJSON"].includes(member);
  return action === "read" && isHook && outcome !== undefined && outcome.value === undefined;
}

/** Variables are named for their classes, and numbered where several share one. */
function variableNames(subject: Export, calls: CallRecord[]): Names {
  const names: Names = new Map([[undefined, subject.name]]);
  const byNoun = new Map<string, Set<object>>();
  const seen = new Set<unknown>();
  for (const call of calls) {
    for (const standIn of standInsWithin([call.target, call.outcome?.value])) {
      const { name, noun } = liveOf(standIn)!;
      if (name !== undefined) names.set(standIn, name);
      const isPlaced = isPlaceOfFunction(call) && standIn === call.outcome!.value;
      const base = noun.charAt(0).toLowerCase() + noun.slice(1).replace(/\d+$/, "");
      if (name === undefined && !isPlaced && !seen.has(standIn))
        byNoun.set(base, (byNoun.get(base) ?? new Set()).add(standIn));
      seen.add(standIn);
    }
  }
  for (const [base, standIns] of byNoun) {
    const isNumbered = standIns.size > 1 || (base === subject.name && subject.kind !== "class");
    [...standIns].forEach((standIn, index) =>
      names.set(standIn, isNumbered ? base + (index + 1) : base),
    );
  }
  return names;
}

function withNames<Value>(value: Value, names: Names): Value {
  if (standInsWithin(value).length === 0) return value;
  return cloneWith(
    value,
    (each) => liveOf(each) && new Word(names.get(each) ?? liveOf(each)!.noun),
  );
}

function codeOf(call: CallRecord, subject: Export, names: Names): string {
  const { action, target, member } = call;
  const args = withNames(call.args, names);
  const list = (): string => args.map((argument) => show(argument)).join(", ");
  const owner = names.get(target)!;
  const isSubject = target === undefined || liveOf(target)!.name !== undefined;
  const isClass = subject.kind === "class";
  switch (action) {
    case "subject":
      return owner;
    case "new":
      return isSubject && isClass ? subject.showCall("new", args) : `new ${owner}(${list()})`;
    case "read":
      return owner + accessor(member);
    case "write":
      return `${owner}${accessor(member)} = ${list()}`;
    case "delete":
      return `delete ${owner}${accessor(member)}`;
    case "instanceof":
      return `${list()} instanceof ${owner}`;
    case "wait":
      return `// ${list()} ms pass`;
    case "callback":
      return `// your code calls ${member || "the callback"}(${list()})`;
    case "call":
      if (member === "") return isSubject ? subject.showCall("", args) : `${owner}(${list()})`;
      if (isClass && typeof member === "string" && liveOf(target)!.noun === subject.name)
        return `${owner}.${subject.showCall(member, args)}`;
      return `${owner}${accessor(member)}(${list()})`;
  }
}

/** The calls as code that a student could run. Each but the last is followed by its result. */
export function formatCalls(subject: Export, calls: CallRecord[]): string[] {
  const names = variableNames(subject, calls);
  const declared = new Set<unknown>();
  const lines: { code: string; result: string; times: number }[] = [];
  calls.forEach((call, index) => {
    const { action, target, member, outcome } = call;
    const value = outcome?.value;
    const isLast = index === calls.length - 1;
    let code = codeOf(call, subject, names);
    if (isPlaceOfFunction(call) && !names.has(value)) names.set(value, code);
    // These only lead up to the next line.
    const isLeadIn =
      isPlaceOfFunction(call) ||
      (liveOf(value) && (action === "subject" || (typeof member !== "string" && value === target)));
    if ((isLeadIn || isUnusedHook(call)) && !isLast) return;
    const isNew =
      liveOf(value) &&
      liveOf(value)!.name === undefined &&
      !declared.has(value) &&
      (!isLast || action === "new");
    for (const standIn of standInsWithin(value)) declared.add(standIn);
    if (isNew) code = `const ${names.get(value)} = ${code}`;
    const isSilent =
      isLast ||
      isNew ||
      action === "callback" ||
      (outcome && value === undefined && action !== "read");
    const result = isSilent ? "" : outcome ? show(withNames(value, names)) : "threw";
    const previous = lines.at(-1);
    if (!isLast && previous?.code === code && previous.result === result) previous.times++;
    else lines.push({ code, result, times: 1 });
  });
  const texts = lines.map(({ code, result, times }) => {
    const comment = [result, times > 1 ? `${times} times` : ""].filter(Boolean).join(", ");
    return comment ? `${code}  // ${comment}` : code;
  });
  if (texts.length <= MAX_LINES) return texts;
  const skipped = lines.slice(10, -10).reduce((sum, { times }) => sum + times, 0);
  return [...texts.slice(0, 10), `// … ${skipped} more calls …`, ...texts.slice(-10)];
}
