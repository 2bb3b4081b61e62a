import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { digest, type Records } from "../gradebook/records.js";
import type { Book } from "../gradebook/types.js";
import { writeAtomically } from "../storage/atomic.js";
import { renderFeedbackHtml } from "./feedback-html.js";
import { renderFeedbackText } from "./feedback-text.js";

/** Writes feedback/ and feedback.zip, and returns the names of the files in the former. */
export async function writeFeedback(
  book: Book,
  records: Records,
  reveal: boolean,
): Promise<string[]> {
  const folder = join(book.folder, "feedback");
  const stems = distinctNames(
    book.entries.map(({ student }) => [student.id, safeName(student.id)]),
  );
  // A course system has no place for feedback on work that was never handed in.
  const handedIn = book.entries.filter(({ student }) => !student.absent);
  const uploadNames = distinctNames(
    handedIn.map(({ student }) => [student.id, safePath(student.feedbackName)]),
  );
  const zip = new ZipFile();
  const written = new Set<string>();
  const toZip: [path: string, name: string][] = [];
  for (const { student, result, mark } of book.entries) {
    const sources = records.sourcesOf(student.records[0]!);
    const feedback = { title: book.stored.outline.title, student: result, sources, mark, reveal };
    const forms = { html: renderFeedbackHtml(feedback), txt: renderFeedbackText(feedback) };
    for (const [extension, content] of Object.entries(forms)) {
      const name = `${stems.get(student.id)}.${extension}`;
      const uploadName = uploadNames.get(student.id);
      writeAtomically(join(folder, name), content);
      written.add(name);
      if (uploadName) toZip.push([join(folder, name), `${uploadName}.${extension}`]);
    }
  }
  for (const name of book.stored.written?.files ?? []) {
    if (!written.has(name)) rmSync(join(folder, basename(name)), { force: true });
  }
  zip.on("error", (error) => zip.outputStream.emit("error", error));
  for (const [path, name] of toZip) zip.addFile(path, name);
  zip.end();
  writeAtomically(join(book.folder, "feedback.zip"), await buffer(zip.outputStream));
  return [...written];
}

/** An id as a file name that every system accepts. */
function safeName(id: string): string {
  const plain = [...id.replace(/[^\p{L}\p{M}\p{N} _@.-]|^\.|[. ]$/gu, "_")].slice(0, 50).join("");
  return plain.replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1_") || "_";
}

/** A name from the download, changed only where it could not stand in a zip or would leave it. */
function safePath(path: string): string {
  const segments = path.split(/[/\\]/).map((segment) => segment.replace(/^\.*$|\p{Cc}/gu, "_"));
  return segments.join("/").replace(/^([a-z]):/i, "$1_");
}

/** Where names differ at most in letter case, one student's file would replace another's. */
function distinctNames(wanted: [id: string, name: string][]): Map<string, string> {
  const fold = (name: string): string => name.normalize("NFC").toLowerCase();
  const uses = new Map<string, number>();
  for (const [, name] of wanted) uses.set(fold(name), (uses.get(fold(name)) ?? 0) + 1);
  return new Map(
    wanted.map(([id, name]) => [
      id,
      uses.get(fold(name)) === 1 ? name : `${name}-${digest(id).slice(0, 8)}`,
    ]),
  );
}
