// Makes an assignment of an ordinary project.
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import type { Sources } from "../../base/sources.js";
import { writeFolder } from "../../base/storage/folders.js";
import { openNodeEngine } from "../../checks/suites/node/node-engine.js";
import { foldersAt } from "../../grading/assignment/locate.js";
import type { Pack } from "../../grading/assignment/types.js";
import { wantedBy } from "../../grading/assignment/wanted.js";
import { packAssignment } from "../../grading/pack-assignment.js";
import { readFolder } from "../../intake/folder.js";
import { openJail } from "../../sandbox/jail/open-jail.js";
import { disputedFiles, mutatedCopies, withGrader } from "./compare-engines.js";
import { copyProject } from "./copy-project.js";
import { graderTexts } from "./grader-text.js";
import { packagesFor, planFor, type AdoptionPlan, type AdoptOptions } from "./plan.js";
import { findProject } from "./project.js";

export interface Adopted {
  plan: AdoptionPlan;
  pack: Pack;
  /** The test files that the isolate runs in the runner's place. */
  inIsolate: string[];
  /** For each of the others, what keeps it out of the isolate. */
  whyRunner: Record<string, string[]>;
  /** The titles of the checks that need no work from a student. */
  starterPasses: string[];
}

/** Fills `folder`, which is empty. */
export async function adopt(
  options: AdoptOptions,
  folder: string,
  title: string,
): Promise<Adopted> {
  const project = findProject(resolve(options.from));
  // It is the instructor's own code, so it can run without a jail.
  const jail = await openJail("if-possible");
  const engine = openNodeEngine(jail, { jobs: availableParallelism() });
  const ground = { jail, engine, packages: project.packages };
  const draft = await planFor(project, options, ground).finally(() => engine.close());
  copyProject(project, draft, folder);
  function packed(plan: AdoptionPlan): Promise<Pack> {
    writeFolder(folder, graderTexts(title, plan));
    return packAssignment(foldersAt(folder, title)).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      // The copy will be gone, so the instructor must mend the project's own file.
      throw new UserError(error.message.replaceAll(join(folder, "solution"), () => project.root));
    });
  }

  const first = await packed(draft);
  const { sources: starter } = await readFolder(join(folder, "starter"), wantedBy(first));
  // A mutant that writes or removes files could reach the wrong ones, so it needs a jail.
  const mutants = jail.kind === "none" ? [] : mutatedCopies(first.solution!);
  const hasStarter = draft.starter.paths.length > 0;
  const disputed = await disputedFiles(first, hasStarter ? [starter, ...mutants] : mutants);
  const agreed = enginesOf(first).inIsolate.filter((file) => !disputed.includes(file));
  const needed = await packagesFor(agreed, draft);
  const plan = {
    ...draft,
    disputed,
    packages: draft.packages.filter((name) => needed.includes(name)),
  };
  const isSame = disputed.length === 0 && plan.packages.length === draft.packages.length;
  const pack = isSame ? first : await packed(plan);
  return { plan, pack, ...enginesOf(pack), starterPasses: await passedWithoutWork(pack, starter) };
}

function enginesOf({ materials }: Pack): Pick<Adopted, "inIsolate" | "whyRunner"> {
  const suites = Object.values(materials).flatMap((each) =>
    each.kind === "suite" ? each.project! : [],
  );
  return {
    inIsolate: suites.flatMap(({ inIsolate }) => inIsolate),
    whyRunner: Object.assign({}, ...suites.map(({ whyRunner }) => whyRunner)),
  };
}

/** Refuses an assignment in which that is every check. */
async function passedWithoutWork(pack: Pack, starter: Sources): Promise<string[]> {
  const checks = await withGrader(pack, (grade) => grade(starter));
  const passed = checks.filter(({ status }) => status === "passed");
  if (passed.length < checks.length) return passed.map(({ part, title }) => `${part}: ${title}`);
  throw new UserError(
    "Students would have nothing to write, since the tests pass without their work. Give --from the finished project, and --starter the one that students get.",
  );
}
