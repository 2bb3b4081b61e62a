import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import type { Contents } from "../../base/storage/folders.js";
import { chooseSeed, type SeedRequest } from "../../base/storage/seed.js";
import { zipOf } from "../../base/storage/zip.js";
import { wordDoubt } from "../../gradebook/marks/doubt-kinds.js";
import { locateAssignment, type Folders } from "../../grading/assignment/locate.js";
import type { CheckOutline, Pack } from "../../grading/assignment/types.js";
import { gradeReading } from "../../grading/grade-reading.js";
import { packAssignment } from "../../grading/pack-assignment.js";
import type { Executor } from "../../grading/workers/jobs.js";
import { createPool } from "../../grading/workers/pool.js";
import { ExportFolder, type ExportChanges } from "../../publishing/export/export-folder.js";
import { inFolder } from "../../publishing/export/runtime.js";
import { gradescopeFiles, prairieLearnFiles } from "../../publishing/hosted/hosted.js";
import {
  changeSettings,
  type HostedSettings,
  type SettingChanges,
} from "../../publishing/hosted/hosted-settings.js";
import { kitFiles } from "../../publishing/kit/kit.js";
import { addKitCommand } from "../../publishing/kit/kit-command.js";

export interface ExportOptions extends SeedRequest, SettingChanges {
  assignment: string;
  /** The default is all of them. */
  format?: "kit" | "gradescope" | "prairielearn";
  out?: string;
}

export interface Exported extends ExportChanges {
  out: string;
  /** The files and folders at the top of `out`. */
  written: string[];
  settings: HostedSettings;
  /** The settings that no flag gave, and that the last export had. */
  remembered: HostedSettings;
}

export async function exportAssignment(options: ExportOptions): Promise<Exported> {
  const { format = "gradescope", showHidden, attemptsPerDay, timeLimit } = options;
  if (format !== "gradescope" && (showHidden ?? attemptsPerDay ?? timeLimit) !== undefined)
    throw new UserError(
      `--show-hidden, --attempts-per-day and --time-limit are for Gradescope. Leave them out with --format ${format}.`,
    );
  const folders = locateAssignment(options.assignment);
  const path = options.out ?? join("gradebox-out", `${folders.id}-export`);
  const pack = await packAssignment(folders);
  return ExportFolder.use(path, (out) => exportInto(out, folders, pack, options));
}

async function exportInto(
  out: ExportFolder,
  folders: Folders,
  pack: Pack,
  options: ExportOptions,
): Promise<Exported> {
  const { seed, keep } = chooseSeed(out.path, options, out.seed);
  const { settings, remembered } = changeSettings(await out.settings(), options);
  const wants = (one: ExportOptions["format"]): boolean => (options.format ?? one) === one;
  const files: Contents = {};

  const pool = createPool(pack, { jobs: 1, jail: "if-possible" });
  try {
    // Making a kit proves its quick public checks. A hosted grader runs them with another seed.
    const toProve = pack.outline.checks.filter(
      ({ hidden, slow }) => options.format !== "kit" || hidden || slow,
    );
    await requireFullMarks(pool, pack, toProve, seed);
    if (wants("kit")) {
      const kit = await kitFiles(folders, pack, pool);
      Object.assign(files, inFolder("kit", kit), {
        "kit.zip": await zipOf(inFolder(pack.id, kit)),
      });
    }
  } finally {
    await pool.close();
  }
  if (wants("gradescope"))
    files["gradescope.zip"] = await zipOf(gradescopeFiles(pack, seed, settings));
  if (wants("prairielearn")) {
    Object.assign(files, inFolder("prairielearn", prairieLearnFiles(pack, seed, settings)));
  }

  keep();
  const written = [...new Set(Object.keys(files).map((path) => path.split("/")[0]!))];
  const changes = await out.update(files, seed, settings);
  if (wants("kit")) addKitCommand(join(out.path, "kit"), !!pack.project);
  return { out: out.path, written, settings, remembered, ...changes };
}

async function requireFullMarks(
  pool: Executor,
  { solution }: Pack,
  checks: CheckOutline[],
  seed: number,
): Promise<void> {
  if (checks.length === 0) return;
  const reading = { status: "read", sources: solution!, notes: [] as string[] } as const;
  const graded = await gradeReading(pool, checks, reading, seed);
  const lost = graded.checks.find(({ status }) => status !== "passed");
  if (lost)
    throw new UserError(
      `Nothing was exported, as the solution does not pass "${lost.title}". ${lost.message}`,
    );
  const [hold] = graded.holds ?? [];
  if (hold)
    throw new UserError(
      `Nothing was exported, because of the solution itself. ${wordDoubt(hold).reason}`,
    );
}
