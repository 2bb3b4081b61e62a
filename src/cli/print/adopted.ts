import colors from "picocolors";
import { firstFew } from "../../base/text/first-few.js";
import { plural } from "../../base/text/plural.js";
import { printableLine } from "../../base/text/printable.js";
import { describeTest } from "../../checks/suites/names.js";
import type { Adopted } from "../../publishing/adopt/adopt.js";
import type { LeftOut } from "../../publishing/adopt/plan.js";

const MOST_LISTED = 8;

function listed(names: string[]): string {
  return firstFew(names, MOST_LISTED);
}

function byReason(heading: string, tests: LeftOut[]): string[] {
  return [...new Set(tests.map(({ why }) => why))].flatMap((why) => [
    colors.yellow(printableLine(`${heading}, as ${why}:`)),
    ...tests
      .filter((test) => test.why === why)
      .map((test) => `  ${printableLine(describeTest(test))}`),
  ]);
}

/** What `new --from` found in a project. */
export function adoptedText(adopted: Adopted): string {
  const { plan, checks, skipped, cannotRun, failing, focused, notes } = adopted;
  const rows = Object.entries({
    Runner: [plan.runner],
    Tests: plan.tests.filter((path) => !plan.hidden.includes(path)),
    "Hidden tests": plan.hidden,
    "Setup files": plan.setup,
    "Students' files": plan.studentsFiles,
    Provided: plan.provided,
    Packages: plan.packages,
    "Data files": [...plan.data, ...plan.testData],
    Aliases: Object.entries(plan.aliases).map(([name, path]) => `${name} for ${path}`),
    Checks: [`${checks}, worth 1 point each`],
  }).filter(([, names]) => names.length > 0);
  const remarks = [
    ...notes,
    ...focused.map((test) => `${describeTest(test)} is marked .only, which is ignored.`),
  ];
  if (plan.hidden.length > 0) remarks.push("The tests that the starter lacks are hidden.");
  if (skipped > 0 && !plan.runSkipped) {
    remarks.push(
      `${plural(skipped, "test")} ${skipped === 1 ? "is" : "are"} skipped. To count skipped tests, give the suite in grader.ts runSkipped: true.`,
    );
  }
  return [
    ...rows.map(([name, names]) => `  ${name.padEnd(17)}${printableLine(listed(names))}`),
    ...byReason("Left out", [...cannotRun, ...failing]),
    ...remarks.map((remark) => colors.yellow(printableLine(remark))),
  ].join("\n");
}
