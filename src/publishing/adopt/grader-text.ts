// The grader.ts and hidden.ts that an instructor starts from.
import { posix } from "node:path";
import { withoutExtension } from "../../base/module-paths.js";
import { fullName } from "../../checks/suites/names.js";
import { matching } from "../../grading/assignment/files.js";
import { splitTestPath } from "../../intake/test-files.js";
import type { AdoptionPlan } from "./plan.js";

const WIDTH = 80;

function literal(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const key = (name: string): string => (/^\w+$/.test(name) ? name : JSON.stringify(name));
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  const fields = Object.entries(value).map(([name, each]) => `${key(name)}: ${literal(each)}`);
  return `{ ${fields.join(", ")} }`;
}

function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** No line for an empty list or table. */
function field(name: string, value: object): string[] {
  if (Object.keys(value).length === 0) return [];
  const line = `${name}: ${literal(value)},`;
  if (line.length <= WIDTH || !Array.isArray(value)) return [line];
  return [`${name}: [`, ...indented(value.map((each) => `${literal(each)},`)), "],"];
}

/** A pattern takes in tests that are added later, so it is used wherever it fits nothing else. */
function patternsFor(tests: string[], { solution }: AdoptionPlan): string[] {
  const patterns = tests.map((path) => {
    const { ending } = splitTestPath(path);
    const pattern = posix.join(posix.dirname(path), `*${ending}`);
    const fitting = matching(solution, pattern);
    return fitting.includes(path) && fitting.every((each) => tests.includes(each)) ? pattern : path;
  });
  return [...new Set(patterns)];
}

function suiteLines(id: string, tests: string[], plan: AdoptionPlan, advice: string[]): string[] {
  const patterns = patternsFor(tests, plan);
  const leftOut = plan.leftOut
    .filter(({ file }) => tests.includes(file))
    .flatMap((test) => [`// As ${test.why.replace(/\s+/g, " ")}:`, `${literal(fullName(test))},`]);
  const options = [
    ...advice,
    `runner: "${plan.runner}",`,
    ...(id === "tests" && tests.length > 1 ? ['parts: "file",'] : []),
    ...(plan.runSkipped ? ["runSkipped: true,"] : []),
    ...field("setup", plan.setup),
    ...field("settings", plan.settings),
    ...(leftOut.length > 0 ? ["leaveOut: [", ...indented(leftOut), "],"] : []),
  ];
  const first = literal(patterns.length === 1 ? patterns[0] : patterns);
  return [`${id}: suite(${first}, {`, ...indented(options), "}),"];
}

export function graderTexts(
  title: string,
  plan: AdoptionPlan,
  skipped: number,
): Record<string, string> {
  const advice = ["// Each test is worth 1 point. To share out a total, add: points: 100,"];
  if (skipped > 0 && !plan.runSkipped)
    advice.push("// To run the tests that are marked as skipped, add: runSkipped: true,");
  const shown = plan.tests.filter((path) => !plan.hidden.includes(path));
  const fields = [
    `title: ${literal(title)},`,
    ...field("provided", plan.provided.map(withoutExtension)),
    ...field("packages", plan.packages),
    ...field("aliases", plan.aliases),
    ...field("data", plan.data),
    ...field("limits", plan.limits ?? {}),
    "checks: {",
    ...indented(suiteLines("tests", shown, plan, advice)),
    "},",
  ];
  const file = (imports: string, opening: string, lines: string[], closing: string): string =>
    [`import { ${imports} } from "gradebox";`, "", opening, ...indented(lines), closing, ""].join(
      "\n",
    );
  const texts = {
    "grader.ts": file("assignment, suite", "export default assignment({", fields, "});"),
  };
  if (plan.hidden.length === 0) return texts;
  const hidden = suiteLines("hidden", plan.hidden, plan, []);
  return { ...texts, "hidden.ts": file("suite", "export default {", hidden, "};") };
}
