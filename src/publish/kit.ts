import { buildPack } from "../assignment/build-pack.js";
import type { Folders } from "../assignment/locate.js";
import type { Pack } from "../assignment/types.js";
import { sumPoints } from "../text/points.js";
import type { Executor } from "../work/jobs.js";
import { kitProjectFiles, RUNTIME_FOLDER } from "./kit-project.js";
import { inFolder, runtimeFiles, type Files } from "./runtime.js";

/** The public checks, with what they need to know of the solution and of the hidden checks. */
async function studentPack(folders: Folders, full: Pack, pool: Executor): Promise<Pack> {
  const pack = await buildPack(folders, { studentOf: full });
  const recorded = await pool.run({ kind: "record", sources: full.solution! });
  const hidden = full.outline.checks.filter((check) => check.hidden);
  const withheld = { checks: hidden.length, points: sumPoints(hidden.map(({ points }) => points)) };
  return { ...pack, recorded, outline: { ...pack.outline, withheld } };
}

/** All that a student gets. It holds no solution and no hidden check. `pool` runs `full`. */
export async function kitFiles(folders: Folders, full: Pack, pool: Executor): Promise<Files> {
  const pack = await studentPack(folders, full, pool);
  return {
    ...kitProjectFiles(pack),
    ...pack.starter,
    ...inFolder(RUNTIME_FOLDER, runtimeFiles(pack)),
  };
}
