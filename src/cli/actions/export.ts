import { rmSync } from "node:fs";
import { join } from "node:path";
import { buildPack } from "../../assignment/build-pack.js";
import { locateAssignment } from "../../assignment/locate.js";
import { UserError } from "../../errors.js";
import { gradescopeFiles, prairieLearnFiles } from "../../publish/hosted.js";
import { RUNTIME_FOLDER } from "../../publish/kit-project.js";
import { kitFiles } from "../../publish/kit.js";
import { inFolder } from "../../publish/runtime.js";
import { writeFolder, writeZip } from "../../publish/write.js";
import { keepSeed } from "../../storage/seed.js";
import { formatTable } from "../../text/table.js";
import { gradeReading } from "../../work/grade-reading.js";
import { createPool } from "../../work/pool.js";

export interface ExportFlags {
  format?: "kit" | "gradescope" | "prairielearn";
  out?: string;
  image: string;
  seed?: number;
}

export async function exportAssignment(reference: string, flags: ExportFlags): Promise<void> {
  const folders = locateAssignment(reference);
  const pack = await buildPack(folders, "instructor");
  const out = flags.out ?? join("gradebox-out", `${pack.id}-export`);
  const seed = keepSeed(out, flags.seed);

  // The very run that students will meet must give the solution full marks.
  const pool = createPool(pack, { jobs: 1 });
  const reading = { status: "read", sources: pack.solution!, notes: [] as string[] } as const;
  const { checks } = await gradeReading(pool, pack.outline.checks, reading, seed).finally(() =>
    pool.close(),
  );
  const lost = checks.find(({ status }) => status !== "passed");
  if (lost)
    throw new UserError(
      `Nothing was exported, as the solution does not pass "${lost.title}". ${lost.message}`,
    );

  const written: string[][] = [];
  const wants = (format: ExportFlags["format"]): boolean => (flags.format ?? format) === format;
  const target = (name: string, purpose: string): string => {
    written.push([join(out, name), purpose]);
    return join(out, name);
  };
  if (wants("kit")) {
    const files = await kitFiles(folders, pack);
    // Only our own runtime is cleared, as the instructor may have made this folder a repository.
    rmSync(join(out, "kit", RUNTIME_FOLDER, "dist"), { recursive: true, force: true });
    writeFolder(target("kit", "for students, as a template repository"), files);
    await writeZip(target("kit.zip", "for students, as a download"), inFolder(pack.id, files));
  }
  if (wants("gradescope")) {
    await writeZip(
      target("gradescope.zip", "the autograder; it holds the solution"),
      gradescopeFiles(pack, seed),
    );
  }
  if (wants("prairielearn")) {
    rmSync(join(out, "prairielearn", "tests", "gradebox", "dist"), {
      recursive: true,
      force: true,
    });
    writeFolder(
      target("prairielearn", "the question; it holds the solution"),
      prairieLearnFiles(pack, seed, flags.image),
    );
  }
  console.log(formatTable(written));
}
