// Runs a suite on the solution, which says what tests there are.
import { isRelative } from "../../base/module-paths.js";
import { OverrunCount } from "../../sandbox/host/overruns.js";
import { gravest, suspectOf } from "./blame.js";
import type { ListedTest, SuiteMaterial, SuiteSurvey } from "./material.js";
import { idsOf, isLeftOut, isNamedBy } from "./names.js";
import type { CodeUnderTest, SuiteRunner } from "./runner.js";
import type { FileResult, TestResult } from "./types.js";

const SURVEY_SEED = 1;

type SuiteProject = NonNullable<SuiteMaterial["project"]>;

function onLineOf(test: TestResult, { tests }: FileResult): ListedTest["onLine"] {
  const beside = tests.filter(({ line }) => line === test.line);
  return [beside.indexOf(test), beside.length];
}

function verdictsIn({ loadFailure, tests }: FileResult): string {
  return JSON.stringify([!loadFailure, tests.map(({ id, outcome }) => [id, outcome.kind])]);
}

/** A failure quotes the solution, and a pack may go into a kit. */
function withoutFailures({ tests, focused }: FileResult): FileResult {
  const bare = (test: TestResult): TestResult =>
    test.outcome.kind === "failed"
      ? { ...test, outcome: { kind: "failed", failure: { reason: "" } } }
      : test;
  return { tests: tests.map(bare), focused };
}

/** The isolate's own failure says best what went wrong there. */
function whyOtherwise({ loadFailure, tests }: FileResult): string {
  const failures = tests.flatMap(({ outcome }) => ("failure" in outcome ? outcome.failure : []));
  const suspect = gravest(...[loadFailure ?? [], failures].flat().map(suspectOf));
  const what = suspect?.what ?? "other verdicts in the isolate";
  return isRelative(what) ? `an import that the isolate cannot follow (${what})` : what;
}

/** A test file stays in the isolate only if the solution gets the runner's verdicts there. */
function settleEngines(
  { project, sources, testFiles }: SuiteMaterial & { project: SuiteProject },
  ofIsolate: Map<string, FileResult>,
): SuiteProject {
  const whyRunner = { ...project.whyRunner };
  for (const [file, result] of ofIsolate) {
    if (verdictsIn(result) !== verdictsIn(project.survey.results[file]!))
      whyRunner[file] = [whyOtherwise(result)];
    else if (result.hasReadSource) whyRunner[file] = ["tests that read a function's text"];
  }
  // Files that share a process can change each other's verdicts, so they share an engine too.
  const [reasons] = sources.together ? Object.values(whyRunner) : [];
  if (reasons) for (const file of testFiles) whyRunner[file] ??= reasons;
  const results = Object.fromEntries(
    testFiles.map((file) => [file, withoutFailures(project.survey.results[file]!)]),
  );
  const inIsolate = project.inIsolate.filter((file) => !whyRunner[file]);
  return { ...project, inIsolate, whyRunner, survey: { ...project.survey, results } };
}

/** Sorts the tests into those that become checks, and those that the instructor must hear of. */
function listTests(
  runs: [file: string, run: FileResult][],
  { sources, leftOutFiles = [] }: SuiteMaterial,
  leaveOut: string[],
): { tests: ListedTest[]; survey: SuiteSurvey } {
  const found = runs.flatMap(([file, run]) =>
    run.tests.map((test) => ({ place: { file, titles: test.titles, line: test.line }, test, run })),
  );
  const places = found.map(({ place }) => place);
  const survey: SuiteSurvey = {
    skipped: [],
    failed: runs.flatMap(([file, { loadFailure: failure }]) =>
      failure ? { file, titles: [], failure } : [],
    ),
    focused: runs.flatMap(([file, { focused }]) => focused.map((each) => ({ file, ...each }))),
    unfitting: leaveOut.filter(
      (name) => !leftOutFiles.includes(name) && !places.some((place) => isNamedBy(name, place)),
    ),
  };
  // Skipped tests get ids too, so that turning one on changes no other test's id.
  const ids = idsOf(places, sources.files);
  const tests: ListedTest[] = [];
  found.forEach(({ place, test, run }, index) => {
    const { outcome } = test;
    if (isLeftOut(place, leaveOut)) return;
    if (outcome.kind === "skipped") survey.skipped.push(place);
    else if (outcome.kind === "failed") survey.failed.push({ ...place, failure: outcome.failure });
    else tests.push({ ...place, id: ids[index]!, runId: test.id, onLine: onLineOf(test, run) });
  });
  return { tests, survey };
}

/** Completes a suite's material. In a project, the runner's results count. */
export async function surveySuite(
  isolate: SuiteRunner,
  solution: CodeUnderTest,
  material: SuiteMaterial,
  { leaveOut, runSkipped }: { leaveOut: string[]; runSkipped?: boolean },
): Promise<{ material: SuiteMaterial; survey: SuiteSurvey }> {
  const { testFiles, project: draft } = material;
  let slowest: SuiteSurvey["slowest"];
  const ofIsolate = await isolate.run(solution, draft?.inIsolate ?? testFiles, {
    seedFor: () => SURVEY_SEED,
    runSkipped,
    // In a project, a test that needs more than a call's time is left to the runner.
    trialOverruns: draft && new OverrunCount(),
    onStep(file, titles, cpuSeconds, limitSeconds) {
      const step = { file, titles, cpuSeconds, limitSeconds };
      const isSlowest =
        !slowest || cpuSeconds / limitSeconds > slowest.cpuSeconds / slowest.limitSeconds;
      if (isSlowest && !draft && !isLeftOut(step, leaveOut)) slowest = step;
    },
  });
  const project = draft && settleEngines({ ...material, project: draft }, ofIsolate);
  const runs = testFiles.map((file): [string, FileResult] => [
    file,
    project?.whyRunner[file] ? draft!.survey.results[file]! : ofIsolate.get(file)!,
  ]);
  const { tests, survey } = listTests(runs, material, leaveOut);
  return { material: { ...material, tests, project }, survey: { ...survey, slowest } };
}
