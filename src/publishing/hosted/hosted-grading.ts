import { resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import type { Hold, StudentResult } from "../../base/results.js";
import type { StoredRuns } from "../../checks/suites/types.js";
import { doubtsOfWork, type WorkDoubt } from "../../gradebook/marks/work-doubts.js";
import { packagedIds } from "../../grading/assignment/locate.js";
import type { CheckOutline, Pack } from "../../grading/assignment/types.js";
import { wantedBy } from "../../grading/assignment/wanted.js";
import { gradeReading, totalUp, untried } from "../../grading/grade-reading.js";
import { loadAssignment } from "../../grading/load-assignment.js";
import { storeFolder, type InstallPolicy } from "../../grading/shipping/package-store.js";
import { openShippedPool } from "../../grading/shipping/shipped-pool.js";
import type { Executor } from "../../grading/workers/jobs.js";
import { readAttempts } from "../../intake/attempts.js";
import { diskFolder } from "../../intake/tree.js";
import { closeFiles } from "./close-files.js";

export interface HostedResult {
  student: StudentResult;
  /** With any of these, the score is no final one. */
  doubts: WorkDoubt[];
}

function openPool(pack: Pack, root: string, install: InstallPolicy): Promise<Executor> {
  if (pack.project) closeFiles(root, resolve(storeFolder()));
  return openShippedPool(pack, { jobs: 1, jail: "other-user", install, onNote: console.error });
}

/** Each part is a stage. A project's suite is one stage, so that its runner starts only once. */
function stagesOf({ outline, materials }: Pack): CheckOutline[][] {
  const suiteOf = new Map<string, string>(
    Object.entries(materials).flatMap(([id, material]) =>
      material.kind === "suite" && material.project
        ? material.tests!.map((test) => [`${id}.${test.id}`, id] as const)
        : [],
    ),
  );
  const stageOf = ({ id, part }: CheckOutline): string =>
    suiteOf.has(id) ? `suite ${suiteOf.get(id)}` : `part ${part}`;
  return [...groupBy(outline.checks, stageOf).values()];
}

/** Yields the result after each stage. If the host's time runs out, the stages done so far count. */
export async function* gradeByStages(
  root: string,
  submission: string,
  seed: number,
): AsyncGenerator<HostedResult> {
  const pack = await loadAssignment(packagedIds()[0]!);
  // As in `grade`, a zip is opened, and one that cannot be is told apart from no work at all.
  const handedIn = { label: submission, items: () => diskFolder(submission).children() };
  const reading = await readAttempts([handedIn], wantedBy(pack), []);
  const concerns = (pack.project && reading.status === "read" && reading.concerns) || [];
  const pool = await openPool(pack, root, "never");
  const late = untried(
    pack.outline.checks,
    "skipped",
    "Grading ran out of time before this check.",
  );
  const results = new Map(late.map((check) => [check.id, check]));
  const notes = new Set<string>();
  const holds: Hold[] = [];
  const earlierRuns: StoredRuns = {};
  const extras = { earlierRuns, onRuns: (runs: StoredRuns) => Object.assign(earlierRuns, runs) };
  try {
    for (const stage of stagesOf(pack)) {
      const graded = await gradeReading(pool, stage, reading, seed, extras);
      for (const check of graded.checks) {
        results.set(check.id, check);
        if (check.status === "grader-error") console.error(check.message);
      }
      graded.notes.forEach((note) => notes.add(note));
      holds.push(...(graded.holds ?? []));
      const student = { id: "", name: "", ...totalUp([...results.values()], [...notes], holds) };
      if (reading.status === "unreadable") student.status = reading.status;
      yield { student, doubts: doubtsOfWork(student, concerns) };
    }
  } finally {
    await pool.close();
  }
}

/** Installs a project's packages, and throws unless the solution then gets full marks for its tests. */
export async function setUp(root: string): Promise<void> {
  const pack = await loadAssignment(packagedIds()[0]!);
  const pool = await openPool(pack, root, "with-addons");
  const reading = { status: "read", sources: pack.solution!, notes: [] as string[] } as const;
  const tests = pack.outline.checks.filter(({ kind }) => kind === "test");
  const { checks } = await gradeReading(pool, tests, reading, 1).finally(() => pool.close());
  const lost = checks.find(({ status }) => status !== "passed");
  if (lost) throw new UserError(`The solution fails "${lost.title}" here. ${lost.message}`);
}
