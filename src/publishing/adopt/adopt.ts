// Makes an assignment of an ordinary project, and tries it on the project's own solution.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { copyIntoDraft, writeAtomically } from "../../base/storage/atomic.js";
import { cpuLimitFor, HEADROOM } from "../../checks/suites/headroom.js";
import type { SuiteSurvey } from "../../checks/suites/material.js";
import { describeTest } from "../../checks/suites/names.js";
import { missingIn, whyLeftOut } from "../../checks/suites/remarks.js";
import { buildPack } from "../../grading/assignment/build-pack.js";
import { foldersAt } from "../../grading/assignment/locate.js";
import { surveyPack } from "../../grading/pack-assignment.js";
import { DEFAULT_LIMITS, HIGHEST_LIMITS, type Limits } from "../../sandbox/host/limits.js";
import { packageName } from "../../source/bundle/specifiers.js";
import { graderTexts } from "./grader-text.js";
import { copyPackages } from "./packages.js";
import {
  findObstacles,
  planFor,
  withProof,
  type LeftOut,
  type AdoptionPlan,
  type ProjectToAdopt,
} from "./plan.js";
import { titlesIn } from "./project.js";

export interface Adopted {
  plan: AdoptionPlan;
  /** The number of tests that became checks. */
  checks: number;
  skipped: number;
  /** The tests that cannot run here, one by one. */
  cannotRun: LeftOut[];
  /** Those that could, but that the solution fails. */
  failing: LeftOut[];
  focused: SuiteSurvey["focused"];
  notes: string[];
}

/** A starter's files of these names are left out: a kit's `npm test` needs the kit's own. */
const TOOLING =
  /^(package(-lock)?\.json|yarn\.lock|pnpm-lock\.yaml|[jt]sconfig(\..+)?\.json|(vite|vitest|jest|babel)\.config\.\w+|test-runner\.mjs)$|^(dist|build|out|coverage)\//;

/** The limits for a second trial, after a test has overrun the usual ones. */
const ROOMY_LIMITS: Limits = { cpuSeconds: HIGHEST_LIMITS.cpuSeconds / HEADROOM, memoryMb: 512 };

interface SolutionRun extends Omit<SuiteSurvey, "slowest"> {
  slowestSeconds: number;
  /** The file of each test that passed. */
  passed: string[];
}

/** Fills `folder`, which is empty. */
export async function adopt(
  source: ProjectToAdopt,
  folder: string,
  title: string,
): Promise<Adopted> {
  const proven = await withProof(source);
  // What the instructor wrote in the stub's place is their solution, and must not reach students.
  const isStub = proven && !(await passesEveryTest(source, folder, title));
  return fill(isStub ? proven : source, folder, title, false);
}

async function passesEveryTest(
  source: ProjectToAdopt,
  folder: string,
  title: string,
): Promise<boolean> {
  try {
    return (await fill(source, folder, title, true)).failing.length === 0;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

async function fill(
  source: ProjectToAdopt,
  folder: string,
  title: string,
  runSkipped: boolean,
): Promise<Adopted> {
  const obstacles = await findObstacles(source);
  const isObstructed = (path: string): boolean => obstacles.some(({ file }) => file === path);
  if (source.tests.every(isObstructed)) throw nothingRuns(obstacles);
  let plan = await planFor(source, obstacles, runSkipped);
  if (plan.studentsFiles.length === 0) throw nothingToHandIn(plan);
  const names = [...new Set(plan.packages.map(packageName))];
  const dependencies = copyPackages(names, source.folder, folder);
  if (names.length > 0) {
    const manifest = JSON.stringify({ private: true, dependencies }, null, 2);
    writeAtomically(join(folder, "package.json"), `${manifest}\n`);
  }

  const attempt = (): Promise<SolutionRun> => {
    write(folder, source, plan, graderTexts(title, plan, 0));
    return tryOut(folder, title);
  };
  let trial = await attempt();
  const notes = [...source.notes];
  if (trial.passed.length === 0 && trial.skipped.length > 0) {
    plan = { ...plan, runSkipped: true };
    trial = await attempt();
    notes.push("Every test is marked as skipped, so the suite has runSkipped: true.");
  }
  if (trial.failed.some(({ failure }) => failure.cause?.kind === "overran")) {
    plan = { ...plan, limits: ROOMY_LIMITS };
    trial = await attempt();
  }
  const cpuSeconds = cpuLimitFor(trial.slowestSeconds);
  const limits = { ...plan.limits, cpuSeconds: Math.max(cpuSeconds, DEFAULT_LIMITS.cpuSeconds) };
  const isRaised = plan.limits !== undefined || cpuSeconds > DEFAULT_LIMITS.cpuSeconds;
  if (isRaised)
    notes.push(
      "The usual time and memory are too little for these tests, so grader.ts raises the limits.",
    );
  const explained = (isMissing: boolean): LeftOut[] =>
    trial.failed
      .filter(({ failure }) => (missingIn(failure) !== undefined) === isMissing)
      .map(({ failure, ...test }) => ({ ...test, why: whyLeftOut({ ...test, failure }) }));
  const [unable, failing] = [explained(true), explained(false)];
  if (trial.passed.length === 0) throw nothingRuns([...obstacles, ...unable, ...failing]);

  // Where a whole file is left out, students need not hand in what only it imports.
  const counts = (file: string): boolean =>
    trial.passed.includes(file) ||
    [...failing, ...trial.skipped].some((test) => test.file === file);
  const leftOut = new Map(
    unable.map((test) =>
      counts(test.file) ? [describeTest(test), test] : [test.file, { ...test, titles: [] }],
    ),
  );
  plan = await planFor(source, [...obstacles, ...leftOut.values()], plan.runSkipped);
  if (isRaised) plan.limits = limits;
  write(folder, source, plan, graderTexts(title, plan, trial.skipped.length));
  return {
    plan,
    checks: trial.passed.length,
    skipped: trial.skipped.length,
    cannotRun: [...obstacles, ...unable].flatMap((each) => testByTest(each, source)),
    failing,
    focused: trial.focused,
    notes: [...notes, ...notesOnStarter(source, plan)],
  };
}

function testByTest(leftOut: LeftOut, { project }: ProjectToAdopt): LeftOut[] {
  const titles = leftOut.titles.length > 0 ? [] : titlesIn(project.text(leftOut.file));
  return titles.length > 0 ? titles.map((title) => ({ ...leftOut, titles: [title] })) : [leftOut];
}

function notesOnStarter({ starter, project }: ProjectToAdopt, { tests }: AdoptionPlan): string[] {
  return tests
    .filter((path) => starter.places.has(path) && starter.text(path) !== project.text(path))
    .map((path) => `The starter's ${path} differs. Students will get the project's, whole.`);
}

function write(
  folder: string,
  source: ProjectToAdopt,
  plan: AdoptionPlan,
  texts: Record<string, string>,
): void {
  const { project, starter } = source;
  const place = (path: string): string => join(folder, path);
  for (const name of ["solution", "starter", "hidden.ts"])
    rmSync(join(folder, name), { recursive: true, force: true });
  for (const path of plan.solution)
    copyIntoDraft(project.places.get(path)!, place(`solution/${path}`));
  for (const [path, file] of starter.places) {
    if (!TOOLING.test(path) && !plan.tests.includes(path))
      copyIntoDraft(file, place(`starter/${path}`));
  }
  for (const path of plan.data) copyIntoDraft(project.places.get(path)!, place(`starter/${path}`));
  if (!starter.paths.some((path) => /^readme\b/i.test(path)))
    writeAtomically(place("starter/README.md"), handout(plan));
  for (const [path, text] of Object.entries(texts)) writeAtomically(place(path), text);
}

function handout({ studentsFiles }: AdoptionPlan): string {
  return `# The assignment

Make the tests pass. Our solution has ${studentsFiles.map((path) => `\`${path}\``).join(", ")}.
Hand in the files that the tests import, with any others of yours that those need.

Run \`npm install\` once, then \`npm test\` to check your work.
`;
}

async function tryOut(folder: string, id: string): Promise<SolutionRun> {
  const pack = await buildPack(foldersAt(folder, id), "instructor");
  const surveys = Object.values(await surveyPack(pack));
  const suites = surveys.map(({ suite }) => suite!);
  const tests = surveys.flatMap(({ material }) =>
    material.kind === "suite" ? material.tests! : [],
  );
  return {
    passed: tests.map(({ file }) => file),
    slowestSeconds: Math.max(...suites.map(({ slowest }) => slowest?.cpuSeconds ?? 0)),
    failed: suites.flatMap(({ failed }) => failed),
    skipped: suites.flatMap(({ skipped }) => skipped),
    focused: suites.flatMap(({ focused }) => focused),
  };
}

function nothingRuns(leftOut: LeftOut[]): UserError {
  const lines = leftOut.slice(0, 20).map((test) => `\n  ${describeTest(test)}: ${test.why}.`);
  return new UserError(
    `No test passes here, so nothing was written. The project must hold a right solution, and tests that need no DOM or server.${lines.join("")}`,
  );
}

function nothingToHandIn({ provided }: AdoptionPlan): UserError {
  return new UserError(
    provided.length > 0
      ? "The starter has all of the solution's code, so students would have nothing to write. Give --from the finished project, and --starter the one that students get."
      : "The tests import no file outside test/, tests/ and __tests__/, so students would have nothing to hand in.",
  );
}
