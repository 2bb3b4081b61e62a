import { show } from "../values/show.js";
import type { Export } from "./subject.js";

export interface CallRecord {
  /** A method's or property's name, "new", or "" for a function. */
  member: string;
  object?: number;
  /** Null when a property was read. */
  args: unknown[] | null;
  /** Absent if the call did not return. */
  outcome?: { value: unknown };
}

const MAX_LINES = 30;

function variableNames(className: string, calls: CallRecord[]): Map<number | undefined, string> {
  const base = className.charAt(0).toLowerCase() + className.slice(1);
  const objects = [...new Set(calls.map(({ object }) => object))];
  return new Map(objects.map((id, index) => [id, objects.length > 1 ? base + (index + 1) : base]));
}

/** The calls as code that a student could run. Each but the last is followed by its result. */
export function formatCalls(subject: Export, calls: CallRecord[]): string[] {
  const names = variableNames(subject.name, calls);
  const lines: { code: string; result: string; times: number }[] = [];
  calls.forEach(({ member, object, args, outcome }, index) => {
    const call = args === null ? member : subject.showCall(member, args);
    const name = names.get(object);
    const code =
      member === "new" ? `const ${name} = ${call}` : member === "" ? call : `${name}.${call}`;
    const isLast = index === calls.length - 1;
    const isSilent = isLast || member === "new" || (outcome && outcome.value === undefined);
    const result = isSilent ? "" : outcome ? show(outcome.value) : "threw";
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
