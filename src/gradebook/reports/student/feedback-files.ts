import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { countEach } from "../../../base/count-each.js";
import { groupBy } from "../../../base/group-by.js";
import { hashOf } from "../../../base/hash.js";
import { writeAtomically } from "../../../base/storage/atomic.js";
import type { Reviewer } from "../../../grading/reviewer.js";
import { label } from "../../../intake/people/person.js";
import type { FeedbackPlace } from "../../../intake/types.js";
import type { Book, BookEntry } from "../../book-types.js";
import { shownComments } from "../../comments/shown.js";
import { type Records } from "../../folder/records.js";
import { termsOf } from "../../marks/explanation.js";
import { renderFeedbackHtml } from "./feedback-html.js";
import { renderFeedbackText } from "./feedback-text.js";

export interface WrittenFeedback {
  /** The names in feedback/. */
  files: string[];
  /** The students with work for whom the course system has no place in feedback.zip. */
  notInZip: string[];
}

/** Writes feedback/ and feedback.zip. */
export async function writeFeedback(
  book: Book,
  records: Records,
  reveal: boolean,
  reviewer: Reviewer,
): Promise<WrittenFeedback> {
  const folder = join(book.folder, "feedback");
  const stems = distinctNames(
    book.entries.map(({ student }) => [student.id, safeName(student.id)]),
  );
  const uploadNames = distinctNames(
    book.entries.flatMap(({ student: { id, feedback }, unknownWork }) =>
      feedback && feedback.team === undefined && !unknownWork
        ? [[id, safePath(feedback.path)]]
        : [],
    ),
  );
  const written = new Set<string>();
  const uploads: Zipped[] = [];
  const teams = teamsMarkedAlike(book);
  for (const entry of book.entries) {
    const { student, mark } = entry;
    const sources = records.sourcesOf(student.records[0]!);
    const checks = await reviewer.withTypeErrors(
      entry.result.checks,
      sources,
      ({ hidden }) => reveal || !hidden,
    );
    const result = { ...entry.result, checks };
    const { title, checks: outline } = book.stored.outline;
    const terms = termsOf(book, entry);
    const comments = shownComments(entry);
    const work = { student: result, sources, starter: book.stored.starter };
    const feedback = { title, outline, ...work, mark, terms, comments, reveal };
    const forms = { html: renderFeedbackHtml(feedback), txt: renderFeedbackText(feedback) };
    const files = Object.entries(forms).map(([extension, content]) => {
      const name = `${stems.get(student.id)}.${extension}`;
      writeAtomically(join(folder, name), content);
      written.add(name);
      return { extension, path: join(folder, name) };
    });
    const stem = uploadNames.get(student.id);
    if (stem) uploads.push(...(await forUpload(files, stem, student.feedback!.only)));
    if (teams.get(student.id) === entry) {
      const { path, team = "" } = student.feedback!;
      const shared = { ...feedback, student: { ...result, id: team, name: team } };
      uploads.push([`${safePath(path)}.html`, Buffer.from(renderFeedbackHtml(shared))]);
      uploads.push([`${safePath(path)}.txt`, Buffer.from(renderFeedbackText(shared))]);
    }
  }
  for (const name of book.stored.written?.files ?? []) {
    if (!written.has(name)) rmSync(join(folder, basename(name)), { force: true });
  }
  writeAtomically(join(book.folder, "feedback.zip"), await zipOf(uploads));
  const left = book.stored.students.filter(
    ({ id, absent }) => !absent && !uploadNames.has(id) && !teams.has(id),
  );
  return { files: [...written], notInZip: left.map(label) };
}

/**
 * Moodle gives a team's file to every member, so a team has one only if it would say the same to
 * each. This maps each member's id to the first member's entry.
 */
function teamsMarkedAlike(book: Book): Map<string, BookEntry> {
  const inTeams = book.entries.filter(({ student }) => student.feedback?.team !== undefined);
  const teams = groupBy(inTeams, ({ student }) => student.feedback!.path);
  const told = (entry: BookEntry): string =>
    hashOf([entry.student.records, entry.mark, termsOf(book, entry), shownComments(entry)]);
  return new Map(
    [...teams.values()]
      .filter((members) =>
        members.every((one) => !one.unknownWork && told(one) === told(members[0]!)),
      )
      .flatMap((members) => members.map(({ student }) => [student.id, members[0]!])),
  );
}

/** A name in a zip, with the path of the file or its bytes. */
type Zipped = [name: string, content: string | Buffer];

async function forUpload(
  files: { extension: string; path: string }[],
  stem: string,
  only: FeedbackPlace["only"],
): Promise<Zipped[]> {
  if (only === "zip")
    return [[`${stem}.zip`, await zipOf(await forUpload(files, "feedback", undefined))]];
  return files
    .filter(({ extension }) => extension === (only ?? extension))
    .map(({ extension, path }) => [`${stem}.${extension}`, path]);
}

function zipOf(entries: Zipped[]): Promise<Buffer> {
  const zip = new ZipFile();
  zip.on("error", (error) => zip.outputStream.emit("error", error));
  for (const [name, content] of entries) {
    if (typeof content === "string") zip.addFile(content, name);
    else zip.addBuffer(content, name);
  }
  zip.end();
  return buffer(zip.outputStream);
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
  const uses = countEach(wanted.map(([, name]) => fold(name)));
  return new Map(
    wanted.map(([id, name]) => [
      id,
      uses.get(fold(name)) === 1 ? name : `${name}-${hashOf(id).slice(0, 8)}`,
    ]),
  );
}
