import { setImmediate as letOthersRun } from "node:timers/promises";
import type { Finding, Failure } from "../../base/failure.js";
import { firstFew } from "../../base/text/first-few.js";
import { linesOf } from "../../base/text/lines.js";
import { groupMistakes } from "../../gradebook/attention/mistakes.js";
import type { Book, BookEntry } from "../../gradebook/book-types.js";
import { overlap } from "../../gradebook/comments/sameness.js";
import type { Lines, Offer, Offers } from "../../gradebook/comments/types.js";
import { workOf } from "../../gradebook/rubric/sheet.js";
import { statusOf } from "../progress.js";
import type { ClassCode, PlacedPiece } from "./class-code.js";

const LINES_AROUND = 2;
const MOST_NAMED = 3;
const LONGEST_TURN_MS = 10;

export interface OfferSearch {
  book: Book;
  code: ClassCode;
  entry: BookEntry;
  lines?: Lines;
  /** Findings that cost no points, and so are in no result. */
  findingsOf?: (student: string) => readonly Finding[] | undefined;
}

/**
 * Others who wrote the same code at these lines, or went wrong there in the same way. A list with no
 * students says why some search was not made.
 */
export async function findOffers(search: OfferSearch): Promise<Offers[]> {
  const { book, entry, lines, code } = search;
  if (!book.stored.starter) {
    return [
      remark("Run gradebox grade again to get offers: this folder has no copy of the starter"),
    ];
  }
  const works = new Map(book.entries.toReversed().map((one) => [workOf(one), one]));
  works.delete(workOf(entry));
  const others = book.entries.filter(
    (one) =>
      works.get(workOf(one)) === one && statusOf(one) !== "none" && one.result.status !== "missing",
  );
  const touched = lines ? code.piecesAt(entry.student, lines) : [];
  const own = touched.filter(({ isUntouched }) => !isUntouched);
  if (touched.length > 0 && own.length === 0) {
    return [remark("This code is as the starter has it, so it is not offered")];
  }
  if (lines) await readClass(others, code, [code.moduleIn(entry.student, lines.file)]);
  // A comment or an empty line within a piece is nothing that the others need have.
  const chosen = own.filter((piece) => tokensIn(piece, lines!).length > 0);
  const mistakes = (own.length > 0 ? own : [undefined]).flatMap((piece) =>
    sameMistakes(search, piece, others),
  );
  const found = [
    ...sameCode(search, chosen, others),
    ...sameFindings(search, others),
    ...mistakes.filter((one, at) => mistakes.findIndex(({ title }) => title === one.title) === at),
  ].filter(({ students }) => students.length > 0);
  if (chosen.length > 0) return found;
  const why = lines
    ? "no function, field or constant could be read on these lines"
    : "the comment is on no lines";
  return [...found, remark(`Code was not compared, as ${why}`)];
}

function remark(title: string): Offers {
  return { kind: "function", title, students: [] };
}

/** Parses modules ahead of their use, in turns so short that a server goes on answering. */
export async function readClass(
  entries: readonly BookEntry[],
  code: ClassCode,
  modules: readonly string[],
): Promise<void> {
  let turnEnds = performance.now() + LONGEST_TURN_MS;
  for (const module of modules) {
    for (const { student } of entries) {
      code.piecesOf(student, module);
      if (performance.now() < turnEnds) continue;
      await letOthersRun();
      turnEnds = performance.now() + LONGEST_TURN_MS;
    }
  }
}

/** Those who have all of these pieces, and then those who have only some, under each piece. */
function sameCode(
  { code, entry, lines }: OfferSearch,
  pieces: readonly PlacedPiece[],
  others: readonly BookEntry[],
): Offers[] {
  if (!lines || pieces.length === 0) return [];
  const module = code.moduleIn(entry.student, lines.file);

  function placeIn(other: BookEntry, wanted: readonly PlacedPiece[]): Lines | undefined {
    const left = [...code.piecesOf(other.student, module)];
    const places: Lines[] = [];
    for (const piece of wanted) {
      const index = left.findIndex(({ meaning }) => meaning === piece.meaning);
      if (index < 0) return undefined;
      const same = left.splice(index, 1)[0]!;
      const theirs = tokensIn(piece, lines!)
        .map((at) => same.lines[at]!)
        .sort((a, b) => a - b);
      places.push({ file: same.file, from: theirs[0]!, to: theirs.at(-1)! });
    }
    const { file } = places[0]!;
    const ends = places.flatMap((one) => (one.file === file ? [one.from, one.to] : []));
    const span = { file, from: Math.min(...ends), to: Math.max(...ends) };
    // The comment must not cover other code that the student has put in between.
    return left.some((piece) => overlap(piece, span)) ? places[0] : span;
  }
  function listFor(wanted: readonly PlacedPiece[], among: readonly BookEntry[]): Offers {
    const names = firstFew(
      wanted.map(({ name }) => name || "code"),
      MOST_NAMED,
    );
    const isPartial = wanted.length < pieces.length;
    const students = among.flatMap((other) => {
      const place = placeIn(other, wanted);
      return place ? offerTo(other, place, code) : [];
    });
    const title = `${isPartial ? "Only the" : "The"} same ${names}, apart from names`;
    return { kind: "function", title, isPartial, students };
  }

  const whole = listFor(pieces, others);
  if (pieces.length === 1) return [whole];
  const listed = new Set(whole.students.map(({ student }) => student));
  const rest = others.filter(({ student }) => !listed.has(student.id));
  return [whole, ...pieces.map((piece) => listFor([piece], rest))];
}

/** The indexes of a piece's tokens that stand on these lines. */
function tokensIn(piece: PlacedPiece, { from, to }: Lines): number[] {
  return piece.lines.flatMap((line, at) => (from <= line && line <= to ? [at] : []));
}

function sameFindings(search: OfferSearch, others: readonly BookEntry[]): Offers[] {
  const { code, entry, lines, findingsOf } = search;
  const all = ({ student, result }: BookEntry): Finding[] => [
    ...result.checks.flatMap(({ failure }) => failure?.findings ?? []),
    ...(findingsOf?.(student.id) ?? []),
  ];
  const here = all(entry).filter((finding) => !lines || isWithin(finding, lines));
  return [...new Set(here.map(({ rule }) => rule))].map((rule) => ({
    kind: "finding",
    title: /^TS\d+$/.test(rule) ? `The same type error, ${rule}` : `The same lint rule, ${rule}`,
    students: others.flatMap((other) => {
      const found = all(other).find((one) => one.rule === rule && isOwn(other, lineOf(one), code));
      return found ? offerTo(other, lineOf(found), code) : [];
    }),
  }));
}

function sameMistakes(
  { book, code, entry, lines }: OfferSearch,
  piece: PlacedPiece | undefined,
  others: readonly BookEntry[],
): Offers[] {
  if (entry.result.checks.every(({ status }) => status !== "failed")) return [];
  const module = lines && code.moduleIn(entry.student, lines.file);
  const failureIn = ({ result }: BookEntry, id: string): Failure | undefined =>
    result.checks.find((check) => check.id === id)?.failure;
  const groups = groupMistakes([entry, ...others].map(({ result }) => result));

  return groups.flatMap(({ example, also, ids }): Offers[] => {
    if (!ids.includes(entry.student.id)) return [];
    const check = [example, ...also].find(({ id, part }) => {
      const { location, findings, calls, test } = failureIn(entry, id) ?? {};
      // Checks of types and lint fail alike for any finding, and are offered rule by rule.
      if (findings) return false;
      if (!lines) return true;
      if (location) return isWithin(location, piece ?? lines);
      // A test belongs to no file of the student's, so only its words tell what it is about.
      const words = test ? `${test.name} ${test.source ?? ""}`.split(/[^\p{ID_Continue}$]+/u) : [];
      if (piece?.isAskedFor && words.includes(piece.name)) return true;
      // A failure with no line is about a method only if its calls name that method.
      const isCalled = !piece?.isAskedFor || !calls || calls.join().includes(piece.name);
      const file = book.stored.outline.checks.find((one) => one.id === id)?.file ?? part;
      const isHere = file === module && (isCalled || piece.name === "constructor");
      return isHere || part === piece?.name;
    });
    if (!check) return [];
    const alike = new Set(ids);
    const students = others.flatMap((other) => {
      if (!alike.has(other.student.id)) return [];
      const { location } = failureIn(other, check.id) ?? {};
      const namesake = piece?.isAskedFor
        ? code.piecesOf(other.student, module!).find(({ role }) => role === piece.role)
        : undefined;
      const place = location
        ? lineOf(location)
        : namesake && { file: namesake.file, from: namesake.from, to: namesake.to };
      if (place && !isOwn(other, place, code)) return [];
      return offerTo(other, lines && place, code);
    });
    return [{ kind: "mistake", title: `The same mistake: ${check.title}`, students }];
  });
}

function isWithin({ file, line }: { file: string; line: number }, lines: Lines): boolean {
  return file === lines.file && lines.from <= line && line <= lines.to;
}

function lineOf({ file, line }: { file: string; line: number }): Lines {
  return { file, from: line, to: line };
}

function isOwn({ student }: BookEntry, lines: Lines, code: ClassCode): boolean {
  const pieces = code.piecesAt(student, lines);
  return pieces.length === 0 || pieces.some(({ isUntouched }) => !isUntouched);
}

/** Lines that are not in the student's files, such as a provided file's, give the whole work. */
function offerTo(
  { student, marking }: BookEntry,
  lines: Lines | undefined,
  code: ClassCode,
): Offer {
  const offer = { student: student.id, files: student.files, comments: marking.comments };
  const files = (lines && code.sourcesOf(student)?.files) ?? {};
  const text = lines && Object.hasOwn(files, lines.file) ? linesOf(files[lines.file]!) : [];
  if (!lines || lines.to > text.length) return offer;
  const from = Math.max(1, lines.from - LINES_AROUND);
  return {
    ...offer,
    lines,
    preview: { from, code: text.slice(from - 1, lines.to + LINES_AROUND) },
  };
}
