import { APOSTROPHE, fold, naturalOrder } from "../../../ui/search.js";
import type { ClassRow, StudentView } from "../../protocol.js";

const HIDDEN = "•••";
/** The fields of a check that quote what the student's code wrote or threw. */
const PROSE_FIELDS = ["printed", "reason", "message", "actual"];

/** The class in the order in which it is marked, and what each student is called. */
export interface Roll {
  rows: ClassRow[];
  nameOf(id: string): string;
}

/** With names hidden the order is shuffled too, as the alphabet would give people away. */
export function rollOf(given: readonly ClassRow[], isHidden: boolean): Roll {
  const sortKey = ({ id, name, key }: ClassRow): string => (isHidden ? key : name || id);
  const rows = given.toSorted((a, b) => naturalOrder(sortKey(a), sortKey(b)));
  const names = new Map(
    rows.map(({ id, name }, at) => [id, isHidden ? `Student ${at + 1}` : name || id]),
  );
  return { rows, nameOf: (id) => names.get(id) ?? "A student who has left" };
}

/** Takes names and ids out of what is shown. Nothing that is stored goes through it. */
export interface Mask {
  path(path: string): string;
  /** Sentences by people, in which a first name alone may stand. */
  prose(text: string): string;
  /** It keeps its lines, and outside comments loses only whole names and long ids. */
  code(text: string): string;
}

const same = (text: string): string => text;
export const NO_MASK: Mask = { path: same, prose: same, code: same };

/**
 * Hides any part of the names of one student and their group, and the whole names of the rest.
 * `open` is the work on the screen, which tells the assignment's own words and the paths.
 */
export function maskFor(
  id: string | undefined,
  rows: readonly ClassRow[],
  open: Pick<StudentView, "result" | "code"> | undefined,
): Mask {
  const { work } = rows.find((row) => row.id === id) ?? {};
  const identifiers = rows.flatMap((row) => (row.work === work ? row.identifiers : []));
  // To hide the surname of a student called Heap in Heap.ts would be to tell it.
  const common = new Set(open?.result.checks.flatMap(({ part }) => fold(part).split(/\W+/)));
  const whole = identifiers.filter((one) => one.length > (/^\d+$/.test(one) ? 3 : 1));
  const parts = whole
    .flatMap((one) => (/\s/.test(one) ? one.split(/[\s,-]+/) : one.split("@", 1)))
    .filter((part) => part.length > 1);
  const own = [...whole, ...parts].filter((one) => !common.has(fold(one)));
  const inWords = hider(own, true);
  const inPaths = hider(
    own.filter(({ length }) => length > 2),
    false,
  );
  const classmates = namesIn(rows).filter(({ folded }) => !common.has(folded));
  // A pattern of every name in a large class would be slow.
  const namedIn = (text: string): string[] => {
    const plain = fold(text);
    return classmates.flatMap(({ one, folded }) => (plain.includes(folded) ? one : []));
  };
  const path = (text: string): string =>
    inPaths(inWords(text))
      .split("/")
      .map((segment) => (identifiers.includes(segment) ? HIDDEN : segment))
      .join("/");
  const withPaths = (text: string): string =>
    (open?.code ?? []).reduce((done, one) => done.replaceAll(one.path, () => path(one.path)), text);
  const code = (text: string): string => {
    const named = namedIn(text);
    const others = hider(named, true);
    return hider(
      [...whole, ...named].filter(isTelling),
      true,
    )(withPaths(text))
      .replace(/\/\/.*|\/\*[^]*?(\*\/|$)|<!--[^]*?(-->|$)/g, (words) => inWords(others(words)))
      .replace(/(["'])\.\.?\/[^"'\n]*\1/g, path);
  };
  // The page draws each file again at every key.
  const masked = new Map<string, string>();
  return {
    path,
    prose: (text) =>
      inWords(hider(namedIn(text), true)(withPaths(text))).replace(/\S+/g, (word) =>
        /[./][a-z]/i.test(word) ? inPaths(word) : word,
      ),
    code: (text) => masked.get(text) ?? masked.set(text, code(text)).get(text)!,
  };
}

const namesOfClass = new WeakMap<readonly ClassRow[], { one: string; folded: string }[]>();

/** The class's names and ids that are too long to stand in a text by chance. */
function namesIn(rows: readonly ClassRow[]): { one: string; folded: string }[] {
  if (!namesOfClass.has(rows)) {
    const long = rows.flatMap(({ identifiers }) => identifiers).filter(({ length }) => length > 3);
    namesOfClass.set(
      rows,
      long.map((one) => ({ one, folded: fold(one) })),
    );
  }
  return namesOfClass.get(rows)!;
}

/** Whether it could hardly be a name or a number that the code needs. */
function isTelling(identifier: string): boolean {
  return /[\s@]|\d.*\d.*\d/.test(identifier);
}

function hider(words: readonly string[], isWhole: boolean): (text: string) => string {
  const spellings = new Set(words.flatMap((word) => [word, word.normalize("NFD"), fold(word)]));
  const any = [...spellings]
    .filter((word) => word.trim() !== "")
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"))
    // A roster's apostrophe is seldom the one on the student's keyboard.
    .map((word) => word.replace(APOSTROPHE, APOSTROPHE.source))
    .join("|");
  if (any === "") return same;
  const pattern = new RegExp(
    isWhole ? `(?<![\\p{L}\\p{N}])(${any})(?![\\p{L}\\p{N}])` : any,
    "giu",
  );
  return (text) => text.replace(pattern, HIDDEN);
}

/** Masks every text in a failure or a finding, but for the paths that lead to the student's code. */
export function maskAll<Data>(data: Data, mask: Mask): Data {
  if (mask === NO_MASK) return data;
  return JSON.parse(JSON.stringify(data), function (this: object, key, value: unknown) {
    if (typeof value !== "string") return value;
    if (key === "file") return "name" in this ? mask.path(value) : value;
    return PROSE_FIELDS.includes(key) ? mask.prose(value) : mask.code(value);
  }) as Data;
}
