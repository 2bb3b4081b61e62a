import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../errors.js";
import type { BookSources } from "../../gradebook/book.js";
import { mergeMarks } from "../../gradebook/rubric-merge.js";
import { readMarkedSheet } from "../../gradebook/rubric-read.js";
import { renderRubricSheet, shareOut } from "../../gradebook/rubric-sheet.js";
import { pathFrom } from "../../gradebook/store.js";
import type { Book } from "../../gradebook/types.js";
import { attentionText, listText } from "../../report/class-terminal.js";
import { publishDecisions, withGradedFolder } from "../../run/folder.js";
import { writeAtomically } from "../../storage/atomic.js";
import { plural } from "../../text/plural.js";
import { printBlocks } from "../output.js";

interface Flags {
  markers?: string;
  replace?: boolean;
}

export function rubricAction(folder: string, files: string[], flags: Flags): Promise<void> {
  if (files.length > 0 && flags.markers !== undefined) {
    throw new UserError("--markers writes new sheets, so it takes no files to merge.");
  }
  if (files.length === 0 && flags.replace) throw new UserError("--replace needs files to merge.");
  return withGradedFolder(folder, undefined, (book, sources) => {
    if (book.rubric.length === 0) {
      throw new UserError('There is no rubric. Add one under "rubric:" in a course file.');
    }
    printBlocks(files.length > 0 ? merge(book, sources, files, flags) : writeSheets(book, flags));
  });
}

function writeSheets(book: Book, { markers }: Flags): string[] {
  const names = markers?.split(",").map((name) => name.trim());
  const areDistinct = new Set(names?.map((name) => name.toLowerCase())).size === names?.length;
  if (names && !(areDistinct && names.every((name) => /^[\p{L}\p{N} ._-]+$/u.test(name)))) {
    throw new UserError("--markers takes different names, separated by commas, such as ann,bo.");
  }
  const files = names?.map((name) => `rubric-${name}.csv`) ?? ["rubric.csv"];
  const paths = files.map((file) => join(book.folder, file));
  const taken = paths.find((path) => existsSync(path));
  if (taken) {
    throw new UserError(
      `${taken} exists, and may hold marks. Merge it with "gradebox rubric ${book.folder} ${taken}", ` +
        "or move it away to get a new one.",
    );
  }
  const lines = shareOut(book, paths.length).map((share, index) => {
    writeAtomically(paths[index]!, renderRubricSheet(book.rubric, share));
    return `${paths[index]} (${plural(share.length, "student")})`;
  });
  return [
    listText("Written", lines),
    listText("Fill in the marks, then merge them", [
      `gradebox rubric ${book.folder} ${paths.join(" ")}`,
    ]),
  ];
}

function merge(
  book: Book,
  sources: BookSources,
  paths: string[],
  { replace = false }: Flags,
): string[] {
  const sheets = paths.map((path) => ({
    path,
    file: pathFrom(book.folder, path),
    ...readMarkedSheet(path, book),
  }));
  mergeMarks(sources.decisions, sheets, replace);
  const published = publishDecisions(sources);
  const lines = sheets.flatMap(({ path, rows, notes }) => {
    const marked = rows.filter(({ marks }) => marks.length > 0);
    const count = marked.reduce((sum, { marks }) => sum + marks.length, 0);
    return [`${path}: ${plural(count, "mark")} for ${plural(marked.length, "student")}`, ...notes];
  });
  return [listText("Merged", lines), ...attentionText(published, ["rubric", "feedback"])];
}
