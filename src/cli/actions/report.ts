import { basename, join } from "node:path";
import { UserError } from "../../errors.js";
import { assembleBook, marksDigest } from "../../gradebook/book.js";
import { findChanges } from "../../gradebook/changes.js";
import { fillGradebook } from "../../gradebook/fill.js";
import { attentionText, changesText, listText } from "../../report/class-terminal.js";
import { writeFeedback } from "../../report/feedback-files.js";
import { publish, reportPath, withGradedFolder } from "../../run/folder.js";
import type { GradeResults } from "../../run/grade.js";
import { writeAtomically } from "../../storage/atomic.js";
import { printBlocks, printJson } from "../output.js";

interface Flags {
  gradebook?: string;
  column?: string;
  allowUnmarked?: boolean;
  reveal?: boolean;
  course?: string | false;
  json?: boolean;
}

export function reportAction(folder: string, flags: Flags): Promise<void> {
  const { gradebook, reveal = false } = flags;
  if (gradebook === undefined && (flags.column !== undefined || flags.allowUnmarked)) {
    throw new UserError("--column and --allow-unmarked need a --gradebook to fill in.");
  }
  return withGradedFolder(folder, flags.course, async (book, sources) => {
    const { stored, records } = sources;
    const filled = gradebook === undefined ? undefined : fillGradebook(gradebook, book, flags);
    const files = await writeFeedback(book, records, reveal);
    const written = [
      `${join(folder, "feedback")}: a page and a text for each student, hidden checks ${reveal ? "revealed" : "redacted"}`,
      `${join(folder, "feedback.zip")}: the same, named for uploading`,
    ];
    if (filled) {
      const path = join(folder, `filled-${basename(gradebook!)}`);
      writeAtomically(path, filled.bytes);
      written.push(`${path}: ${filled.summary}`);
    }
    const marks = marksDigest(book.entries);
    stored.written = {
      feedback: marks,
      gradebook: filled ? marks : stored.written?.gradebook,
      files,
    };
    const changes = findChanges(stored, book, records);
    const published = assembleBook(sources);
    publish(published, records);

    if (flags.json) {
      const students = book.entries.map(({ result, mark }) => ({ ...result, mark }));
      const { assignment, seed } = stored;
      printJson({ formatVersion: 1, assignment, seed, students } satisfies GradeResults);
    }
    const blocks = [
      ...(changes.length > 0 ? [changesText(changes)] : []),
      ...attentionText(published),
      ...(filled?.notes.map(({ title, lines }) => listText(title, lines)) ?? []),
      listText("Written", [...written, join(folder, "grades.csv"), reportPath(folder)]),
    ];
    printBlocks(blocks, flags);
  });
}
