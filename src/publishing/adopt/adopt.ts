// Makes an assignment of an ordinary project.
import { constants, cpSync, lstatSync, realpathSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { copyIntoDraft } from "../../base/storage/atomic.js";
import { writeFolder } from "../../base/storage/folders.js";
import { WriteError } from "../../base/storage/write-error.js";
import { openNodeEngine } from "../../checks/suites/node/node-engine.js";
import { foldersAt } from "../../grading/assignment/locate.js";
import type { Pack } from "../../grading/assignment/types.js";
import { wantedBy } from "../../grading/assignment/wanted.js";
import { gradeReading } from "../../grading/grade-reading.js";
import { packAssignment } from "../../grading/pack-assignment.js";
import { describeInstall, packagesIn } from "../../grading/project/packages.js";
import { createPool } from "../../grading/workers/pool.js";
import { readFolder } from "../../intake/folder.js";
import { isSettingsFile } from "../../intake/test-files.js";
import { openJail } from "../../sandbox/jail/open-jail.js";
import { graderTexts } from "./grader-text.js";
import { planFor, type AdoptionPlan, type AdoptOptions } from "./plan.js";
import { findProject } from "./project.js";
import { Trials } from "./trial.js";

export interface Adopted {
  plan: AdoptionPlan;
  pack: Pack;
  /** The test files that the isolate can run in the runner's place. */
  inIsolate: string[];
  /** The titles of the checks that an untouched starter passes. */
  starterPasses: string[];
}

const HANDOUT = `# The assignment

Make the tests pass. Hand in all of your own files, and leave out \`node_modules\`.

Run \`npm install\` once, then \`npx gradebox check\` to check your work.
`;

/** Fills `folder`, which is empty. */
export async function adopt(
  options: AdoptOptions,
  folder: string,
  title: string,
): Promise<Adopted> {
  const project = findProject(resolve(options.from));
  const { packageFolders } = describeInstall(project.root);
  // It is the instructor's own code, so it can run without a jail.
  const jail = await openJail("if-possible");
  const engine = openNodeEngine(jail, { jobs: 1 });
  const trials = new Trials(engine, packagesIn(project.root, packageFolders), [
    ...(options.leaveOut ?? []),
  ]);
  const plan = await planFor(project, options, trials, jail).finally(() => engine.close());

  writeFiles(folder, plan);
  for (const path of packageFolders.filter((each) =>
    plan.solution.places.has(each.replace(/node_modules$/, "package.json")),
  ))
    copyPackages(join(project.root, path), join(folder, "solution", path));
  const pack = (): Promise<Pack> => {
    writeFolder(folder, graderTexts(title, plan));
    return packAssignment(foldersAt(folder, title));
  };
  let packed = await pack();
  const inIsolate = Object.values(packed.materials).flatMap((each) =>
    each.kind === "suite" ? each.project!.inIsolate : [],
  );
  if (inIsolate.length === 0 && plan.packages.length > 0) {
    plan.packages = [];
    packed = await pack();
  }
  if (packed.project!.layout.students.length === 0) throw nothingToWrite();
  const starterPasses = plan.starter.paths.length > 0 ? await passedByStarter(packed, folder) : [];
  if (starterPasses.length === packed.outline.checks.length) throw nothingToWrite();
  return { plan, pack: packed, inIsolate, starterPasses };
}

function writeFiles(folder: string, { solution, starter, tests, data }: AdoptionPlan): void {
  // A kit takes the tests and the settings from the solution, so that there is one copy to edit.
  const given = starter.only((path) => !isSettingsFile(path) && !tests.includes(path));
  const copies = { solution, starter: given.under(solution.only((path) => data.includes(path))) };
  for (const [name, { places }] of Object.entries(copies))
    for (const [path, file] of places) copyIntoDraft(file, join(folder, name, path));
  if (!starter.paths.some((path) => /^readme\b/i.test(path)))
    writeFolder(folder, { "starter/README.md": HANDOUT });
}

/** The assignment then needs nothing outside itself, unless the project's packages were a link too. */
function copyPackages(from: string, to: string): void {
  try {
    if (lstatSync(from).isSymbolicLink()) return symlinkSync(realpathSync(from), to, "junction");
    // What tools have cached there is compiled from the solution, and students can read the packages.
    const filter = (path: string): boolean =>
      !/node_modules[\\/]\.(cache|vite(-temp)?|tmp)$/.test(path);
    cpSync(from, to, {
      recursive: true,
      verbatimSymlinks: true,
      mode: constants.COPYFILE_FICLONE,
      filter,
    });
  } catch (error) {
    throw new WriteError(to, error);
  }
}

async function passedByStarter(pack: Pack, folder: string): Promise<string[]> {
  const { sources } = await readFolder(join(folder, "starter"), wantedBy(pack));
  const pool = createPool(pack, { jobs: 1, jail: "if-possible" });
  const reading = { status: "read", sources, notes: [] as string[] } as const;
  const { checks } = await gradeReading(pool, pack.outline.checks, reading, 1).finally(() =>
    pool.close(),
  );
  return checks.flatMap(({ status, part, title }) =>
    status === "passed" ? `${part}: ${title}` : [],
  );
}

function nothingToWrite(): UserError {
  return new UserError(
    "Students would have nothing to write, since the tests pass without their work. Give --from the finished project, and --starter the one that students get.",
  );
}
