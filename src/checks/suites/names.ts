// How instructors name tests, and how tests get ids that last.
import { createHash } from "node:crypto";
import type { TestPlace } from "./material.js";

const SEPARATOR = " > ";

/** As in "test/queue.test.ts > Queue > waits". */
export function fullName({ file, titles }: TestPlace): string {
  return [file, ...titles].join(SEPARATOR);
}

/** As in `"Queue > waits" (test/queue.test.ts:12)`. */
export function describeTest({ file, titles, line }: TestPlace): string {
  const place = line === undefined ? file : `${file}:${line}`;
  return titles.length === 0 ? place : `"${titles.join(SEPARATOR)}" (${place})`;
}

/** Whether `name` means this test, its file or one of its groups: it is any stretch of the full name. */
export function isNamedBy(name: string, test: TestPlace): boolean {
  const enclosed = (text: string): string => SEPARATOR + text + SEPARATOR;
  return enclosed(fullName(test)).includes(enclosed(name.replace(/^\.\//, "")));
}

export function isLeftOut(test: TestPlace, leaveOut: string[]): boolean {
  return leaveOut.some((name) => isNamedBy(name, test));
}

/** The statement that begins on a line, going by its indentation, without its spaces. */
function statementAt(text: string, line = 0): string {
  const [first = "", ...rest] = text.split("\n").slice(Math.max(line - 1, 0));
  const depth = first.search(/\S/);
  const end = rest.findIndex((each) => each.trim() !== "" && each.search(/\S/) <= depth);
  return [first, ...(end < 0 ? rest : rest.slice(0, end))].join("").replace(/\s+/g, "");
}

/**
 * A test's id is its titles, wherever it stands. Those that share them are told apart by their
 * code, and only then by their order, so that no test takes over another's id when it is moved.
 */
export function idsOf(tests: TestPlace[], files: Record<string, string>): string[] {
  const titles = tests.map((test) => test.titles.join(SEPARATOR));
  const sharers = new Map<string, number>();
  for (const title of titles) sharers.set(title, (sharers.get(title) ?? 0) + 1);
  const taken = new Set<string>();
  return tests.map(({ file, line }, index) => {
    let stem = titles[index]!;
    if (sharers.get(stem)! > 1) {
      const hash = createHash("sha256").update(statementAt(files[file]!, line));
      stem += ` #${hash.digest("hex").slice(0, 6)}`;
    }
    let id = stem;
    for (let repeat = 2; taken.has(id); repeat++) id = `${stem}-${repeat}`;
    taken.add(id);
    return id;
  });
}

/** Gives each list of titles an id that no earlier one has. */
export function idMaker(): (titles: string[]) => string {
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  return (titles) => {
    const name = titles.join(" > ");
    let id = name;
    while (taken.has(id))
      id = `${name} (${repeats.set(name, (repeats.get(name) ?? 1) + 1).get(name)})`;
    taken.add(id);
    return id;
  };
}
