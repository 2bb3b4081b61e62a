// Runs a suite on the solution, which says what tests there are.
import type { ListedTest, SuiteMaterial, SuiteSurvey, TestPlace } from "./material.js";
import { idsOf, isNamedBy } from "./names.js";
import type { CodeUnderTest, SuiteRunner } from "./runner.js";
import type { FileResult, TestResult } from "./types.js";

const SURVEY_SEED = 1;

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

/**
 * Completes a suite's material. In a project the runner's results count, and a test file stays in
 * the isolate only if the isolate gives the same ones.
 */
export async function surveySuite(
  isolate: SuiteRunner,
  solution: CodeUnderTest,
  material: SuiteMaterial,
  { leaveOut, runSkipped }: { leaveOut: string[]; runSkipped?: boolean },
): Promise<{ material: SuiteMaterial; survey: SuiteSurvey }> {
  const { testFiles, sources, project } = material;
  const survey: SuiteSurvey = { skipped: [], failed: [], focused: [] };
  const isLeftOut = (test: TestPlace): boolean => leaveOut.some((name) => isNamedBy(name, test));
  const ofIsolate = await isolate.run(solution, project?.inIsolate ?? testFiles, {
    seedFor: () => SURVEY_SEED,
    runSkipped,
    onStep(file, titles, cpuSeconds) {
      const step = { file, titles, cpuSeconds };
      const isSlowest = cpuSeconds > (survey.slowest?.cpuSeconds ?? 0);
      if (isSlowest && !project && !isLeftOut(step)) survey.slowest = step;
    },
  });
  const ofRunner = project?.survey.results;
  const inIsolate = [...ofIsolate].flatMap(([file, result]) =>
    !ofRunner || verdictsIn(result) === verdictsIn(ofRunner[file]!) ? file : [],
  );
  const runs = testFiles.map((file): [string, FileResult] => [
    file,
    inIsolate.includes(file) ? ofIsolate.get(file)! : ofRunner![file]!,
  ]);
  for (const [file, { loadFailure, focused }] of runs) {
    if (loadFailure && !isLeftOut({ file, titles: [] }))
      survey.failed.push({ file, titles: [], failure: loadFailure });
    survey.focused.push(...focused.map((each) => ({ file, ...each })));
  }
  const found = runs.flatMap(([file, run]) =>
    run.tests.map((test) => ({ place: { file, titles: test.titles, line: test.line }, test, run })),
  );
  // Skipped tests get ids too, so that turning one on changes no other test's id.
  const ids = idsOf(
    found.map(({ place }) => place),
    sources.files,
  );
  const tests: ListedTest[] = [];
  found.forEach(({ place, test, run }, index) => {
    const { outcome } = test;
    if (isLeftOut(place)) return;
    if (outcome.kind === "skipped") survey.skipped.push(place);
    else if (outcome.kind === "failed") survey.failed.push({ ...place, failure: outcome.failure });
    else tests.push({ ...place, id: ids[index]!, runId: test.id, onLine: onLineOf(test, run) });
  });
  if (!project) return { material: { ...material, tests }, survey };
  const results = Object.fromEntries(
    testFiles.map((file) => [file, withoutFailures(ofRunner![file]!)]),
  );
  const tried = { ...project, inIsolate, survey: { ...project.survey, results } };
  return { material: { ...material, tests, project: tried }, survey };
}
