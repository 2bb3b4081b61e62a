import { posix } from "node:path";

// Editors add ".txt", or a second ".ts", to a name whose extension they hide.
const SOURCE_EXTENSION = /(\.(?:[cm]?[jt]s|json))(?:\1|\.txt)?$/i;
const COPY_SUFFIX = /(?:-(\d{1,2})|-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}| ?\((\d+)\)| (\d+))$/i;
const SIDE_FOLDER =
  /(^|[/ _-])(dist|build|out|coverage|backups?|bak|old|copy|orig|original|starter|template|examples?|tests?|__tests__)(?=$|[/ ._\d-])/i;
const ANSWER_WORD =
  "solutions?|soln?|solved|answers?|exemplar|examples?|reference|l(ö|oe)sung(en)?";
const ANSWER_FOLDER = new RegExp(
  `^[_\\d -]*((model|sample|official|course|staff|muster)[ _-]?)?(${ANSWER_WORD})([ _-](${ANSWER_WORD}|key|code))?_*$`,
  "i",
);
const ANSWER_NAME = new RegExp(`(^|[-_ .(])(?<!my.)(${ANSWER_WORD})($|[-_ .)])`, "i");
// No file system allows more, though a zip does.
const LONGEST_NAME = 255;

export interface SourceName {
  folder: string;
  /** The name without its extension. */
  stem: string;
  /** In lower case, with its dot. */
  extension: string;
}

/** Undefined for a file that holds no code to run. */
export function parseSourceName(path: string): SourceName | undefined {
  const name = posix.basename(path);
  const found = SOURCE_EXTENSION.exec(name);
  if (!found || name.length > LONGEST_NAME) return undefined;
  const stem = name.slice(0, found.index).trim();
  if (/\.d$/i.test(stem)) return undefined;
  return { folder: posix.dirname(path), stem, extension: found[1]!.toLowerCase() };
}

/** The stem, then what it was before each suffix of a re-upload or a repeated download. */
export function earlierStems(stem: string): string[] {
  const shorter = stem.replace(COPY_SUFFIX, "");
  return shorter === stem || shorter === "" || stem.length > LONGEST_NAME
    ? [stem]
    : [stem, ...earlierStems(shorter)];
}

/** 0 for an original. Canvas turns to random suffixes once its numbers run out. */
export function copyNumber(stem: string): number {
  const found = COPY_SUFFIX.exec(stem);
  return found ? Number(found[1] ?? found[2] ?? found[3] ?? 1000) : 0;
}

/** Whether a folder's name says that it holds backups, compiler output or the like. */
export function isSideFolder(folder: string): boolean {
  return SIDE_FOLDER.test(folder);
}

/** How many steps of a folder's path are named as courses name their own solutions. */
export function countAnswerFolders(folder: string): number {
  return folder.split("/").filter((step) => ANSWER_FOLDER.test(step.normalize("NFC"))).length;
}

/** Whether a file's name is one like `sum-solution`. */
export function isAnswerName(stem: string): boolean {
  return ANSWER_NAME.test(stem.normalize("NFC"));
}

/** A name like `sum-solution` as `sum`. */
export function withoutAnswerWords(stem: string): string {
  return stem.normalize("NFC").replace(ANSWER_NAME, "");
}

/** An order that is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
