import type { Contents } from "../../base/storage/folders.js";
import { sumPoints } from "../../base/text/points.js";
import { pathsOf } from "../../checks/suites/material.js";
import { buildPack } from "../../grading/assignment/build-pack.js";
import type { Folders } from "../../grading/assignment/locate.js";
import { ProjectFiles } from "../../grading/assignment/project-files.js";
import type { Pack } from "../../grading/assignment/types.js";
import type { Executor } from "../../grading/workers/jobs.js";
import { inFolder, runtimeFiles } from "../export/runtime.js";
import { RUNTIME_FOLDER, withKitCommand } from "./kit-command.js";
import { kitProjectFiles } from "./kit-project.js";
import { wholeProjectKit } from "./whole-project-kit.js";

/** The public checks, with what they need to know of the solution and of the hidden checks. */
async function studentPack(folders: Folders, full: Pack, pool: Executor): Promise<Pack> {
  const pack = await buildPack(folders, { studentOf: full });
  const recorded = await pool.run({ kind: "record", sources: full.solution! });
  // A kit holds no faults for a student's tests to catch.
  const hidden = full.outline.checks.filter(({ hidden, kind }) => hidden || kind === "own tests");
  const withheld = { checks: hidden.length, points: sumPoints(hidden.map(({ points }) => points)) };
  return { ...pack, recorded, outline: { ...pack.outline, withheld } };
}

/** The data, and the public suites' files. They are there to read, as checks run the copies that the pack holds. */
function dataAndTests({ materials, data, starter }: Pack): Contents {
  const files: Contents = {};
  // Code reads a data file's bytes, which the starter's text may not have kept.
  for (const path of Object.keys(data).filter((each) => each in starter))
    files[path] = Buffer.from(data[path]!, "base64");
  for (const material of Object.values(materials)) {
    if (material.kind !== "suite") continue;
    for (const [path, data] of Object.entries(material.data))
      files[path] = Buffer.from(data, "base64");
    Object.assign(files, material.sources.files);
  }
  // Tests may read these, but the kit's own are what makes it work.
  for (const path of ["package.json", "tsconfig.json"]) delete files[path];
  return files;
}

/** All that a student gets. It holds no solution and no hidden check. `pool` runs `full`. */
export async function kitFiles(folders: Folders, full: Pack, pool: Executor): Promise<Contents> {
  const pack = await studentPack(folders, full, pool);
  if (pack.project) return wholeProjectKit(folders, full, pack);
  const project = { ...kitProjectFiles(pack), ...pack.starter };
  const secret = Object.values(full.materials).flatMap((each) =>
    each.kind === "suite" ? pathsOf(each) : [],
  );
  const starter = ProjectFiles.inFolders(folders.starter).only((path) => !secret.includes(path));
  return {
    // The pack holds only the starter's text.
    ...starter.contents(),
    ...project,
    "package.json": withKitCommand(project["package.json"]!, folders.starter),
    ...dataAndTests(pack),
    ...inFolder(RUNTIME_FOLDER, runtimeFiles(pack)),
  };
}
