import type { CheckResult, ClassResults, StudentResult } from "../../base/results.js";
import { markup, type Html } from "../../base/text/html.js";
import { printable, printableLine } from "../../base/text/printable.js";

function counts(checks: CheckResult[]): Html {
  const count = (status: CheckResult["status"]): number =>
    checks.filter((check) => check.status === status).length;
  return markup`tests="${checks.length}" failures="${count("failed")}" errors="${count("grader-error")}" skipped="${count("skipped")}"`;
}

function testCase(suite: string, { part, title, status, message }: CheckResult): Html {
  const summary = printableLine(message.split("\n")[0]!);
  const outcome = {
    passed: null,
    failed: markup`<failure message="${summary}">${printable(message)}</failure>`,
    skipped: markup`<skipped message="${summary}"/>`,
    "grader-error": markup`<error message="${summary}">${printable(message)}</error>`,
  }[status];
  const className = printableLine(`${suite}.${part}`);
  return markup`    <testcase classname="${className}" name="${printableLine(title)}" time="0">${outcome}</testcase>\n`;
}

function testSuite({ id, checks }: StudentResult): Html {
  const cases = checks.map((check) => testCase(id, check));
  return markup`  <testsuite name="${printableLine(id)}" ${counts(checks)}>\n${cases}  </testsuite>\n`;
}

/** A suite for each student and a case for each check. Times are 0, as results hold no timings. */
export function formatJunit({ assignment, students }: ClassResults): string {
  const all = counts(students.flatMap(({ checks }) => checks));
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${printableLine(assignment)}" ${all}>
${students.map(testSuite)}</testsuites>
`.markup;
}
