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

export async function surveySuite(
  runner: SuiteRunner,
  solution: CodeUnderTest,
  { testFiles, sources }: SuiteMaterial,
  { leaveOut, runSkipped }: { leaveOut: string[]; runSkipped?: boolean },
): Promise<{ tests: ListedTest[]; survey: SuiteSurvey }> {
  const survey: SuiteSurvey = { skipped: [], failed: [], focused: [] };
  const isLeftOut = (test: TestPlace): boolean => leaveOut.some((name) => isNamedBy(name, test));
  const runs = await runner.run(solution, testFiles, {
    seedFor: () => SURVEY_SEED,
    runSkipped,
    onStep(file, titles, cpuSeconds) {
      const step = { file, titles, cpuSeconds };
      if (cpuSeconds > (survey.slowest?.cpuSeconds ?? 0) && !isLeftOut(step)) survey.slowest = step;
    },
  });
  for (const [file, { loadFailure, focused }] of runs) {
    if (loadFailure) survey.failed.push({ file, titles: [], failure: loadFailure });
    survey.focused.push(...focused.map((each) => ({ file, ...each })));
  }
  const found = [...runs].flatMap(([file, run]) =>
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
  return { tests, survey };
}
