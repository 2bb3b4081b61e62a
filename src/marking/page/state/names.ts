import { APOSTROPHE, fold, naturalOrder } from "../../../ui/search.js";
import type { ClassRow, StudentView } from "../../protocol.js";

const HIDDEN = "•••";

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

/** Takes one student's names and ids out of what is shown. Nothing that is stored goes through it. */
export interface Mask {
  path(path: string): string;
  /** Sentences by people, in which a first name alone may stand. */
  prose(text: string): string;
  /** It keeps its lines, and outside comments loses only whole names and long ids. */
  code(text: string): string;
}

const same = (text: string): string => text;
export const NO_MASK: Mask = { path: same, prose: same, code: same };

export function maskFor(student: StudentView, rows: readonly ClassRow[]): Mask {
  const { identifiers, result } = student;
  // To hide the surname of a student called Heap in Heap.ts would be to tell it.
  const common = new Set(result.checks.flatMap(({ part }) => fold(part).split(/\W+/)));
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
  const telling = hider(
    whole.filter((one) => /[\s@]/.test(one) || /\d.*\d.*\d/.test(one)),
    true,
  );
  const path = (text: string): string =>
    inPaths(inWords(text))
      .split("/")
      .map((segment) => (identifiers.includes(segment) ? HIDDEN : segment))
      .join("/");
  const withPaths = (text: string): string =>
    student.code.reduce((done, one) => done.replaceAll(one.path, () => path(one.path)), text);
  const others = (text: string): string =>
    hider(
      rows
        .flatMap(({ id, name }) => [id, name])
        .filter((one) => one.length > 3 && text.includes(one)),
      true,
    )(text);
  return {
    path,
    prose: (text) => inWords(others(withPaths(text))),
    code: (text) =>
      telling(withPaths(text))
        .replace(/\/\/.*|\/\*[^]*?(\*\/|$)|<!--[^]*?(-->|$)/g, inWords)
        .replace(/(["'])\.\.?\/[^"'\n]*\1/g, path),
  };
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
    return key === "printed" ? mask.prose(value) : mask.code(value);
  }) as Data;
}
