// Which of the student's functions a call may run, going by the names that each mentions.
import { captures } from "../../base/text/captures.js";
import type { OwnFile } from "./workspace.js";

/** The result always includes "", which stands for the constructors and the top of each file. */
export function reachedFrom(roots: string[], files: OwnFile[]): Set<string> {
  const reached = new Set(["", ...roots]);
  for (const name of reached)
    for (const { mentions } of files) mentions.get(name)?.forEach((each) => reached.add(each));
  return reached;
}

/** Constructors are left out, as they touch every field. */
function fieldsTouched(reached: Set<string>, files: OwnFile[]): string[] {
  return files
    .flatMap(({ members }) => members)
    .filter(({ within, self, name }) => within && reached.has(within) && self?.fields.has(name))
    .map(({ name }) => name);
}

/** What the calls before the last may run, of those that share a field with what it `reached`. */
export function reachedEarlier(
  calls: string[],
  reached: Set<string>,
  files: OwnFile[],
): Set<string> {
  const fields = new Set(fieldsTouched(reached, files));
  const methods = new Set(captures(/\.([\w$]+)\(/g, calls.slice(0, -1).join("\n")));
  const sharing = [...methods].filter((method) =>
    fieldsTouched(reachedFrom([method], files), files).some((field) => fields.has(field)),
  );
  return reachedFrom(sharing, files);
}
