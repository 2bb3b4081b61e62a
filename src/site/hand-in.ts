// From an upload to a receipt. Whatever is refused here leaves no attempt.
import { messageOf } from "../base/errors.js";
import { WriteError } from "../base/storage/write-error.js";
import { zipOf } from "../base/storage/zip.js";
import { firstFew } from "../base/text/first-few.js";
import type { Pack } from "../grading/assignment/types.js";
import { wantedBy } from "../grading/assignment/wanted.js";
import { isUnlisted } from "../intake/clutter.js";
import { zipItems, type SiteAttempt } from "../intake/layouts/site.js";
import { allWorkLacking } from "../intake/project/collect-project.js";
import type { Reading } from "../intake/types.js";
import { unpack } from "../intake/unpack.js";
import { isZipName } from "../intake/zip.js";
import { Refusal } from "../marking/server/guards.js";
import type { Assignment } from "./assignment.js";
import type { Member } from "./course/members.js";
import { standingOf } from "./course/standing.js";
import { startFeedback } from "./feedback.js";
import { SITE_LIMITS, whyTooLarge } from "./limits.js";

export interface Upload {
  files: { path: string; bytes: Buffer }[];
  /** When its last byte came. */
  arrived: number;
}

const LONGEST_PATH = 1000;

export function requireOpen(assignment: Assignment, student: Member, now?: number): void {
  const { refusal } = standingOf(assignment, student, now);
  if (refusal) throw new Refusal(refusal.kind === "limit" ? 429 : 409, refusal.text);
}

export async function handIn(
  assignment: Assignment,
  student: Member,
  { files, arrived }: Upload,
  onNote: (note: string) => void,
): Promise<SiteAttempt> {
  const zip = await zipUp(files);
  const { pack } = assignment;
  const reading = await readWhole(assignment, zip);
  // Nothing is awaited from here on, so two partners cannot both take the last attempt.
  requireOpen(assignment, student, arrived);
  const { store, settings, keeper } = assignment;
  let attempt: SiteAttempt;
  try {
    attempt = store.add(student.id, settings.groupOf(student.id), arrived, zip);
  } catch (error) {
    if (!(error instanceof WriteError)) throw error;
    onNote(
      `The work of ${student.id} was refused at ${new Date(arrived).toISOString()}. ${error.message}`,
    );
    throw new Refusal(
      507,
      "The site could not store your work. Tell your instructor, and try again later.",
    );
  }
  assignment.remember(attempt, pack, reading);
  startFeedback(assignment, student.id, reading);
  keeper.updateSoon();
  return attempt;
}

async function zipUp(given: Upload["files"]): Promise<Buffer> {
  const files = new Map<string, Buffer>();
  for (const { path, bytes } of given) {
    const steps = path.split(/[/\\]/).filter((step) => step !== ".");
    const isOdd = /^[a-z]:|\p{Cc}/iu.test(path) || path.length > LONGEST_PATH;
    if (isOdd || steps.length === 0 || steps.some((step) => step === "" || step === ".."))
      throw new Refusal(
        422,
        `A file cannot be called ${JSON.stringify(path.slice(0, 100))}. Rename it.`,
      );
    if (steps.some(isUnlisted)) continue;
    if (files.has(steps.join("/")))
      throw new Refusal(422, `Two of the files are called ${path}. Choose one.`);
    files.set(steps.join("/"), bytes);
  }
  const [first] = files;
  if (!first) throw new Refusal(422, "No files were chosen.");
  return files.size === 1 && isZipName(first[0]) ? first[1] : zipOf(Object.fromEntries(files));
}

/** Refuses work that is damaged, too large, or without one of the graded files. */
async function readWhole(assignment: Assignment, zip: Buffer): Promise<Reading> {
  const { entries, faults } = await unpack(zipItems(zip)).catch((error) =>
    Promise.reject(new Refusal(422, messageOf(error))),
  );
  if (faults.length > 0) throw new Refusal(422, faults[0]!);
  const excess = whyTooLarge(
    entries.map(({ size }) => size),
    SITE_LIMITS.unpackedBytes,
  );
  if (excess) throw new Refusal(413, excess);
  const reading = await assignment.read(zip);
  if (reading.status !== "read") throw new Refusal(422, reading.reason);
  const lack = whatIsLacking(assignment.pack, reading);
  if (lack) throw new Refusal(422, lack);
  return reading;
}

function whatIsLacking(
  pack: Pack,
  { sources, concerns = [] }: Extract<Reading, { status: "read" }>,
): string | undefined {
  const lacksModule = pack.project
    ? concerns.some(({ kind }) => kind === "absent")
    : pack.outline.files.some((module) => !(module in sources.entries));
  if (lacksModule) {
    const causes = concerns.filter(({ kind }) => kind === "absent" || kind === "language");
    const cure = "Hand in every graded file each time, even one that you have not begun.";
    return [...causes.map(({ text }) => text), cure].join(" ");
  }
  // Tests that read their code as a file import no module that could be missed.
  const lacking = pack.project ? allWorkLacking(sources, wantedBy(pack)) : [];
  if (lacking.length === 0) return undefined;
  return `Your own code is missing. Hand in ${firstFew(lacking, 5)} too.`;
}
