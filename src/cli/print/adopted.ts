import colors from "picocolors";
import { firstFew } from "../../base/text/first-few.js";
import { plural } from "../../base/text/plural.js";
import { printableLine } from "../../base/text/printable.js";
import type { Adopted } from "../../publishing/adopt/adopt.js";

const MOST_LISTED = 8;
const MOST_PASSES_LISTED = 40;

/** What `new --from` found in a project. */
export function adoptedText({ plan, pack, inIsolate, starterPasses }: Adopted): string {
  const { tests, hidden, skipped, command } = plan;
  const inJail = tests.length - inIsolate.length;
  const rows = Object.entries({
    Command: [command.command],
    Tests: tests.filter((path) => !hidden.includes(path)),
    "Hidden tests": hidden,
    "Left out": plan.leaveOut,
    "Students' files": pack.project!.layout.students.filter((path) => !/\.md$|^LICEN/i.test(path)),
    Provided: plan.provided,
    "Data files": plan.data,
    "Tests run": [
      ...(inIsolate.length > 0 ? [`${plural(inIsolate.length, "file")} in the isolate`] : []),
      ...(inJail > 0 ? [`${plural(inJail, "file")} by the command, in a jail`] : []),
    ],
    Checks: [`${pack.outline.checks.length}, worth 1 point each`],
  }).filter(([, names]) => names.length > 0);
  const remarks = [...plan.notes];
  if (hidden.length > 0) remarks.push("The tests that the starter lacks are hidden.");
  if (skipped > 0 && !command.runSkipped) {
    remarks.push(
      `${plural(skipped, "test")} ${skipped === 1 ? "is" : "are"} skipped. To count skipped tests, give the suite in grader.ts runSkipped: true.`,
    );
  }
  if (starterPasses.length > 0) {
    const unlisted = starterPasses.length - MOST_PASSES_LISTED;
    remarks.push(
      `An untouched starter already passes ${plural(starterPasses.length, "test")}:`,
      ...starterPasses.slice(0, MOST_PASSES_LISTED).map((title) => `  ${title}`),
      ...(unlisted > 0 ? [`  and ${unlisted} more`] : []),
    );
  }
  return [
    ...rows.map(
      ([name, names]) => `  ${name.padEnd(17)}${printableLine(firstFew(names, MOST_LISTED))}`,
    ),
    ...remarks.map((remark) => colors.yellow(printableLine(remark))),
  ].join("\n");
}
