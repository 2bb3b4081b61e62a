import { join } from "node:path";
import { writeAtomically } from "../../base/storage/atomic.js";
import { requireOutputFolder } from "../../base/storage/output.js";
import type { Pack } from "../../grading/assignment/types.js";
import { wantedBy } from "../../grading/assignment/wanted.js";
import { loadAssignment } from "../../grading/load-assignment.js";
import { selectChecks } from "../../grading/submission/select.js";
import type { Submission } from "../../intake/types.js";
import { renderSimilarityPage } from "../../similarity/page/page.js";
import { findPairs, type Author } from "../../similarity/pairs.js";
import { modulesOfPart } from "../../similarity/parts.js";
import { withoutData } from "../../similarity/project.js";
import type { SimilarityReport } from "../../similarity/types.js";
import type { ClassOptions } from "../api-types.js";
import { openGroupedClass } from "./grouped-class.js";

const MOST_PAIRS = 1000;
const PAGE = "similarity.html";

export interface SimilarityOptions extends ClassOptions {
  out?: string;
  roster?: string;
  /** A course file, for its groups. */
  course?: string;
  only?: string[];
}

/** Compares a class, and writes `similarity.html`. It runs no student code and changes no mark. */
export async function compareClass(
  options: SimilarityOptions,
): Promise<{ report: SimilarityReport; page: string }> {
  const pack = await loadAssignment(options.assignment);
  const { outline, starter } = pack;
  const parts = options.only && partsOf(options.only, pack);
  const modules = parts?.flatMap((part) => modulesOfPart(part, outline.files, starter));
  const out = options.out ?? join("gradebox-out", pack.id);
  requireOutputFolder(out, { page: PAGE });
  const intake = await openGroupedClass(options.source, wantedBy(pack), { ...options, out });
  const { students, skipped } = await readStudents(intake.submissions, options).finally(() =>
    intake.close(),
  );
  const {
    pairs,
    unparsed,
    libraries = [],
  } = findPairs(
    [...students, ...publishedCode(pack)],
    [...new Set(modules ?? outline.files)],
    starter,
    parts,
  );
  for (const { author, path } of unparsed) {
    skipped.push({ id: author.id, name: author.name, reason: `${path} has a syntax error.` });
  }
  for (const { author, path } of libraries) {
    skipped.push({
      id: author.id,
      name: author.name,
      reason: `${path} looks like a library, or is too long.`,
    });
  }
  const report = {
    assignment: pack.id,
    title: pack.outline.title,
    compared: students.length,
    pairs: pairs.slice(0, MOST_PAIRS),
    omitted: Math.max(0, pairs.length - MOST_PAIRS),
    skipped,
    notes: [...intake.notes, ...intake.strays.map((path) => `${path} belongs to nobody.`)],
  };
  const page = join(out, PAGE);
  writeAtomically(page, renderSimilarityPage(report));
  return { report, page };
}

function partsOf(only: string[], { outline }: Pack): string[] {
  return [...new Set(selectChecks(outline, { only }).map(({ part }) => part))];
}

/** A group is one author, since its members rightly share everything. */
async function readStudents(
  submissions: Submission[],
  { onProgress }: SimilarityOptions,
): Promise<{ students: Author[]; skipped: SimilarityReport["skipped"] }> {
  const students = new Map<string, Author>();
  const skipped: SimilarityReport["skipped"] = [];
  for (const [done, submission] of submissions.entries()) {
    const { id, name, group = [id] } = submission;
    const key = JSON.stringify(group);
    const partner = students.get(key);
    if (partner) {
      partner.name += ` & ${name}`;
    } else {
      const reading = await submission.read();
      const reasons =
        reading.status === "read" ? Object.values(reading.sources.problems) : [reading.reason];
      skipped.push(...[...new Set(reasons)].map((reason) => ({ id, name, reason })));
      if (reading.status === "read")
        students.set(key, { id, name, kind: "student", sources: withoutData(reading.sources) });
    }
    onProgress?.(done + 1, submissions.length);
  }
  return { students: [...students.values()], skipped };
}

function publishedCode({ solution, players }: Pack): Author[] {
  const authors = players.map(({ name, sources }) => ({
    id: name,
    name: `The assignment's player "${name}"`,
    sources,
  }));
  if (solution)
    authors.unshift({ id: "solution", name: "The assignment's solution", sources: solution });
  return authors.map((author) => ({ ...author, id: `published:${author.id}`, kind: "published" }));
}
