// What a kit's test file imports from "gradebox".
import type { CheckResult } from "../../base/results.js";
import { casualSeed } from "../../base/seeds.js";
import { printable, printableLine } from "../../base/text/printable.js";
import type { CheckOutline } from "../../grading/assignment/types.js";
import { wantedBy } from "../../grading/assignment/wanted.js";
import { loadAssignment } from "../../grading/load-assignment.js";
import { Reviewer } from "../../grading/reviewer.js";
import { selectChecks } from "../../grading/submission/select.js";
import { createPool } from "../../grading/workers/pool.js";
import { readFolder } from "../../intake/folder.js";
import { checkWork, hiddenChecksNote } from "./check-work.js";

export interface PublicChecks {
  parts: { name: string; checks: { id: string; title: string }[] }[];
  /** What the checks so far have said of the work as a whole, and that hidden ones exist. */
  readonly note: string | undefined;
  /** Runs the check in the sandbox, together with the others of its speed. */
  resultOf(id: string): Promise<Pick<CheckResult, "status" | "message">>;
  close(): Promise<void>;
}

export async function publicChecks(assignment: string, folder: string): Promise<PublicChecks> {
  const pack = await loadAssignment(assignment);
  const checks = selectChecks(pack.outline, { publicOnly: true });
  const work = { folder, ...(await readFolder(folder, wantedBy(pack))) };
  const pool = createPool(pack, { jobs: 1, jail: "if-possible" });
  const reviewer = new Reviewer(pack.outline, pack.starter);
  const seed = casualSeed();
  const runs = new Map<CheckOutline["slow"], Promise<CheckResult[]>>();
  const notes = new Set<string>();
  async function run(slow: boolean): Promise<CheckResult[]> {
    const stage = checks.filter((check) => check.slow === slow);
    const result = await checkWork(pack, pool, work, stage, seed, reviewer);
    for (const note of result.notes) notes.add(`Note: ${printableLine(note)}`);
    return result.checks;
  }
  return {
    parts: [...new Set(checks.map(({ part }) => part))].map((name) => ({
      name,
      checks: checks.filter(({ part }) => part === name),
    })),
    get note() {
      return [...notes, hiddenChecksNote(pack) ?? []].flat().join("\n") || undefined;
    },
    async resultOf(id) {
      const { slow } = checks.find((check) => check.id === id)!;
      if (!runs.has(slow)) runs.set(slow, run(slow));
      const { status, message } = (await runs.get(slow)!).find((result) => result.id === id)!;
      return { status, message: printable(message) };
    },
    async close() {
      await Promise.all([pool.close(), reviewer.close()]);
    },
  };
}
