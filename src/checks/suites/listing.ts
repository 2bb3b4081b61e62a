// The solution's run says which tests there are. A student's run says only how each of them went.
import type { Failure } from "../../base/failure.js";
import type { ListedTest, SuiteSurvey } from "./material.js";
import { idsOf, isNamedBy } from "./names.js";
import type { FileResult, TestResult } from "./types.js";

function onLineOf(test: TestResult, { tests }: FileResult): ListedTest["onLine"] {
  const beside = tests.filter(({ line }) => line === test.line);
  return [beside.indexOf(test), beside.length];
}

/** `runs` holds the solution's run of each test file, and `files` their text. */
export function listTests(
  runs: Map<string, FileResult>,
  files: Record<string, string>,
  leaveOut: string[],
): { tests: ListedTest[]; survey: SuiteSurvey } {
  const survey: SuiteSurvey = { skipped: [], failed: [], focused: [] };
  for (const [file, { loadFailure, focused }] of runs) {
    if (loadFailure) survey.failed.push({ file, titles: [], failure: loadFailure });
    survey.focused.push(...focused.map((each) => ({ file, ...each })));
  }
  const found = [...runs].flatMap(([file, run]) =>
    run.tests.map((test) => ({ place: { file, titles: test.titles, line: test.line }, test, run })),
  );
  // Skipped tests take part, so that turning one on changes no other's id.
  const ids = idsOf(
    found.map(({ place }) => place),
    files,
  );
  const tests: ListedTest[] = [];
  found.forEach(({ place, test, run }, index) => {
    const { outcome } = test;
    if (leaveOut.some((name) => isNamedBy(name, place))) return;
    if (outcome.kind === "skipped") survey.skipped.push(place);
    else if (outcome.kind === "failed") survey.failed.push({ ...place, failure: outcome.failure });
    else tests.push({ ...place, id: ids[index]!, runId: test.id, onLine: onLineOf(test, run) });
  });
  return { tests, survey };
}

/** A title may hold a random number or a name of the student's, and then its line tells. */
function findTest({ runId, line, onLine }: ListedTest, run: FileResult): TestResult | undefined {
  const beside = run.tests.filter((test) => test.line === line);
  const byLine = line !== undefined && beside.length === onLine[1] ? beside[onLine[0]] : undefined;
  return (
    beside.find(({ id }) => id === runId) ?? byLine ?? run.tests.find(({ id }) => id === runId)
  );
}

/** Why a listed test did not pass in a student's run, or undefined if it did. */
export function failureOf(listed: ListedTest, run: FileResult): Failure | undefined {
  if (run.loadFailure) return run.loadFailure;
  const outcome = findTest(listed, run)?.outcome;
  if (outcome?.kind === "passed") return undefined;
  if (outcome && "failure" in outcome) return outcome.failure;
  if (outcome)
    return { reason: "This test skips itself with your code, but not with a right one." };
  const parent = run.tests.findLast(({ titles }) =>
    titles.every((title, depth) => title === listed.titles[depth]),
  );
  if (parent && "failure" in parent.outcome) return parent.outcome.failure;
  return {
    reason: `${listed.file} makes its tests from what your code gives it, and did not make this one.`,
  };
}
