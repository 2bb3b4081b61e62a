import colors from "picocolors";
import { firstFew } from "../../base/text/first-few.js";
import { plural } from "../../base/text/plural.js";
import { printableLine } from "../../base/text/printable.js";
import type { Adopted } from "../../publishing/adopt/adopt.js";

const MOST_LISTED = 8;
const MOST_PASSES_LISTED = 40;

/** What `new --from` found in a project. */
export function adoptedText(adopted: Adopted): string {
  const { plan, pack, inIsolate, whyRunner } = adopted;
  const { command, tests, hidden, leaveOut } = plan;
  const listed = (names: string[]): string => firstFew(names, MOST_LISTED);
  const inJail = Object.keys(whyRunner);
  const reasons = [...new Set(Object.values(whyRunner).flat())];
  const rows = Object.entries({
    Command: command.command,
    Tests: listed(tests.filter((path) => !hidden.includes(path) && !leaveOut.includes(path))),
    "Hidden tests": listed(hidden),
    "Left out": listed(leaveOut),
    "Students' files": listed(
      pack.project!.layout.students.filter((path) => !/\.md$|^LICEN/i.test(path)),
    ),
    Provided: listed(plan.provided),
    "Data files": listed(plan.data),
    "In the isolate":
      inIsolate.length > 0 &&
      `${plural(inIsolate.length, "test file")}, with the same verdicts as ${command.runner}`,
    "In a jail":
      inJail.length > 0 && `${plural(inJail.length, "test file")}, because of ${listed(reasons)}`,
    Checks: `${pack.outline.checks.length}, worth 1 point each`,
  });
  return [
    ...rows.flatMap(([name, text]) => (text ? `  ${name.padEnd(17)}${printableLine(text)}` : [])),
    ...remarksOn(adopted).map((remark) => colors.yellow(printableLine(remark))),
  ].join("\n");
}

function remarksOn({ plan, starterPasses }: Adopted): string[] {
  const remarks = [...plan.notes];
  if (plan.hidden.length > 0) remarks.push("The tests that the starter lacks are hidden.");
  if (plan.disputed.length > 0)
    remarks.push(
      `On wrong code, the isolate gave other verdicts than ${plan.command.runner} for ${firstFew(plan.disputed, MOST_LISTED)}.`,
    );
  if (starterPasses.length === 0) return remarks;
  const who =
    plan.starter.paths.length > 0 ? "An untouched starter" : "A student who writes nothing";
  const unlisted = starterPasses.length - MOST_PASSES_LISTED;
  return [
    ...remarks,
    `${who} already passes ${plural(starterPasses.length, "test")}:`,
    ...starterPasses.slice(0, MOST_PASSES_LISTED).map((title) => `  ${title}`),
    ...(unlisted > 0 ? [`  and ${unlisted} more`] : []),
  ];
}
