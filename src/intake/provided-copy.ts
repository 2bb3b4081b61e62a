import { hasBaseNameOf, moduleKey } from "../base/module-paths.js";
import type { ExpectedFiles } from "../base/sources.js";

/** Lines shorter than this, such as a closing brace, are in every file. */
const TELLING_LENGTH = 12;

export function tellingLines(text: string): string[] {
  const lines = text.split("\n").map((line) => line.replace(/[\s;]+/g, "").replaceAll("'", '"'));
  return lines.filter((line) => line.length >= TELLING_LENGTH && !/^(\/\/|\/?\*)/.test(line));
}

/**
 * Whether a file that has a provided module's name, but not its place, is a copy of it that the
 * student has moved. Edited or not, a copy keeps most of its lines. Any other file is their own.
 */
export async function isCopyOfProvided(
  path: string,
  read: () => Promise<string | Error>,
  { provided, starter = {} }: ExpectedFiles,
): Promise<boolean> {
  const namesakes = provided.filter((name) => hasBaseNameOf(path, name)).map(moduleKey);
  const text = namesakes.length > 0 ? await read() : undefined;
  if (typeof text !== "string") return false;
  const theirs = new Set(tellingLines(text));
  return Object.entries(starter)
    .filter(([each]) => namesakes.includes(moduleKey(each)))
    .map(([, original]) => tellingLines(original))
    .some((ours) => 2 * ours.filter((line) => theirs.has(line)).length > ours.length);
}

/** Code without its comments, and without all that a formatter changes. */
function unformatted(text: string): string {
  return text.replace(/\/\*[^]*?(\*\/|$)|\/\/.*|[\s;,()|"']+/g, "");
}

/** Whether a student's copy of the provided file at `path` has other code than the starter's. */
export function isEdited(path: string, text: string, { starter = {} }: ExpectedFiles): boolean {
  return Object.hasOwn(starter, path) && unformatted(starter[path]!) !== unformatted(text);
}

export function editedNote(path: string): string {
  return `Your ${path} differs from the provided one, and is ignored: checks always use the original. Put your own code in your own files.`;
}
