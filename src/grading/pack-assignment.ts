import type { Survey } from "../checks/judges/check-set.js";
import { buildPack, withSurveys } from "./assignment/build-pack.js";
import type { Folders } from "./assignment/locate.js";
import type { Pack } from "./assignment/types.js";
import { announce } from "./assignment/warnings.js";
import { createPool } from "./workers/pool.js";

/** Runs the solution, as only that can tell which tests there are. */
export async function surveyPack(draft: Pack): Promise<Record<string, Survey>> {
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

/** The instructor's whole assignment, from its folder. */
export async function packAssignment(folders: Folders): Promise<Pack> {
  const draft = await buildPack(folders, "instructor");
  if (Object.keys(draft.materials).length === 0) return draft;
  const surveys = await surveyPack(draft);
  const remarks = Object.values(surveys).flatMap((survey) => survey.remarks);
  announce(
    draft.id,
    remarks.map(({ text }) => `grader.ts: ${text}`),
  );
  return withSurveys(draft, surveys);
}
