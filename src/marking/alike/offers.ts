import { setImmediate as letOthersRun } from "node:timers/promises";
import type { Finding, Failure } from "../../base/failure.js";
import { linesOf } from "../../base/text/lines.js";
import { groupMistakes } from "../../gradebook/attention/mistakes.js";
import type { Book, BookEntry } from "../../gradebook/book-types.js";
import type { Lines, Offer, Offers } from "../../gradebook/comments/types.js";
import { workOf } from "../../gradebook/rubric/sheet.js";
import { statusOf } from "../progress.js";
import type { ClassCode, PlacedPiece } from "./class-code.js";

const LINES_AROUND = 2;
const LONGEST_TURN_MS = 10;

export interface OfferSearch {
  book: Book;
  code: ClassCode;
  entry: BookEntry;
  lines?: Lines;
  /** Findings that cost no points, and so are in no result. */
  findingsOf?: (student: string) => readonly Finding[] | undefined;
}

/** Others who wrote the same code at these lines, or went wrong there in the same way. */
export async function findOffers(search: OfferSearch): Promise<Offers[]> {
  const { book, entry, lines, code } = search;
  if (!book.stored.starter) {
    const title = "Run gradebox grade again to get offers: this folder has no copy of the starter";
    return [{ kind: "function", title, students: [] }];
  }
  const works = new Map(book.entries.toReversed().map((one) => [workOf(one), one]));
  works.delete(workOf(entry));
  const others = book.entries.filter(
    (one) => works.get(workOf(one)) === one && statusOf(one) !== "none",
  );
  const piece = lines && code.pieceAt(entry.student, lines);
  if (piece?.isUntouched) return [];
  if (lines) await readClass(others, code, [code.moduleIn(entry.student, lines.file)]);
  return [
    ...(piece ? sameCode(search, piece, others) : []),
    ...sameFindings(search, others),
    ...sameMistakes(search, piece, others),
  ].filter(({ students }) => students.length > 0);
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

function sameCode(search: OfferSearch, piece: PlacedPiece, others: readonly BookEntry[]): Offers[] {
  const { code, entry } = search;
  const { from, to } = search.lines!;
  const chosen = piece.lines.flatMap((line, at) => (from <= line && line <= to ? [at] : []));
  // Only a comment or an empty line was chosen, which the others need not have.
  if (chosen.length === 0) return [];
  const module = code.moduleIn(entry.student, piece.file);
  const students = others.flatMap((other) => {
    const same = code.piecesOf(other.student, module).find((one) => one.meaning === piece.meaning);
    if (!same) return [];
    const theirs = chosen.map((at) => same.lines[at]!).sort((a, b) => a - b);
    return offerTo(other, { file: same.file, from: theirs[0]!, to: theirs.at(-1)! }, code);
  });
  const title = `The same ${piece.name || "code"}, apart from names`;
  return [{ kind: "function", title, students }];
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
  return !code.pieceAt(student, lines)?.isUntouched;
}

/** Lines that are not in the student's files, such as a provided file's, give the whole work. */
function offerTo({ student }: BookEntry, lines: Lines | undefined, code: ClassCode): Offer {
  const offer = { student: student.id, files: student.files };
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
