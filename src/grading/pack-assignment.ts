import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../base/attempt.js";
import { UserError } from "../base/errors.js";
import { writeAtomically } from "../base/storage/atomic.js";
import type { Survey } from "../checks/judges/check-set.js";
import { listFailed } from "../checks/suites/remarks.js";
import { buildPack, withSurveys } from "./assignment/build-pack.js";
import type { Folders } from "./assignment/locate.js";
import type { Pack } from "./assignment/types.js";
import { announce } from "./assignment/warnings.js";
import { ISOLATE_SURVEYS } from "./project/surveys.js";
import { createPool } from "./workers/pool.js";

/** Runs the solution, as only that can tell which tests there are. */
async function surveyPack(draft: Pack): Promise<Record<string, Survey>> {
  const surveys: Record<string, Survey> = {};
  const pool = createPool(draft, { jobs: 1 });
  try {
    for (const id of Object.keys(draft.materials))
      surveys[id] = await pool.run({ kind: "survey", id });
    return surveys;
  } finally {
    await pool.close();
  }
}

/** A project has a cache, which keeps them until the assignment changes. */
async function surveysOf(draft: Pack): Promise<Record<string, Survey>> {
  const { cacheFolder } = draft.installed ?? {};
  if (!cacheFolder) return surveyPack(draft);
  const [path, key] = [join(cacheFolder, ISOLATE_SURVEYS), draft.fingerprint + process.version];
  const kept = attempt(() => JSON.parse(readFileSync(path, "utf8"))[key]);
  if (kept) return kept;
  const surveys = await surveyPack(draft);
  writeAtomically(path, JSON.stringify({ [key]: surveys }));
  return surveys;
}

/** The instructor's whole assignment, from its folder. */
export async function packAssignment(folders: Folders): Promise<Pack> {
  const draft = await buildPack(folders, "instructor");
  if (Object.keys(draft.materials).length === 0) return draft;
  const surveys = await surveysOf(draft);
  const failed = Object.values(surveys).flatMap(({ suite }) => suite?.failed ?? []);
  if (failed.length > 0) {
    // The runner is asked afresh next time, as a test may have failed by chance.
    const cacheFolder = draft.installed?.cacheFolder;
    if (cacheFolder) rmSync(cacheFolder, { recursive: true, force: true });
    const isSlow = failed.some(({ failure }) => failure.cause?.kind === "overran");
    const isApart = Object.entries(draft.materials).some(
      ([id, material]) =>
        material.kind === "suite" && material.isHidden && surveys[id]?.suite?.failed.length,
    );
    throw new UserError(
      `The solution of ${draft.id} must pass every test, and fails these:${listFailed(failed)}\n` +
        `${isSlow ? `Raise the assignment's "limits"` : "Mend them"}, or list their names in the suite's "leaveOut".` +
        (isApart
          ? "\nHidden tests run apart from the public ones, so they cannot lean on a public test file's hooks or effects. Put those in a setup file."
          : ""),
    );
  }
  const remarks = Object.values(surveys).flatMap((survey) => survey.remarks);
  announce(
    draft.id,
    remarks.map(({ text }) => `grader.ts: ${text}`),
  );
  return withSurveys(draft, surveys);
}
