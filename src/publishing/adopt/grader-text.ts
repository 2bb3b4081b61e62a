// The grader.ts and hidden.ts that an instructor starts from.
import { posix } from "node:path";
import { withoutExtension } from "../../base/module-paths.js";
import { matching } from "../../grading/assignment/files.js";
import { splitTestPath } from "../../intake/test-files.js";
import { leftOutOf, type AdoptionPlan } from "./plan.js";

const WIDTH = 80;
const DISPUTED =
  "// On wrong code, the isolate gave other verdicts than the command for these files.";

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
    const [folder, name] = [posix.dirname(path), `*${splitTestPath(path).ending}`];
    const isOfMany = tests.some((other) => posix.dirname(other) !== folder);
    const wider = isOfMany ? [posix.join("**", name), posix.join(folder, "../*", name)] : [];
    const fits = (pattern: string): boolean => {
      const fitting = matching(solution.paths, pattern);
      return fitting.includes(path) && fitting.every((each) => tests.includes(each));
    };
    return [...wider, posix.join(folder, name)].find(fits) ?? path;
  });
  return [...new Set(patterns)];
}

function suiteLines(id: string, tests: string[], plan: AdoptionPlan, advice: string[]): string[] {
  const { command, env = {}, junit, runSkipped } = plan.command;
  const patterns = patternsFor(tests, plan);
  const disputed = plan.disputed.filter((path) => tests.includes(path));
  const options = [
    ...advice,
    `command: ${literal(command)},`,
    ...field("env", env),
    ...(junit ? [`junit: ${literal(junit)},`] : []),
    ...(id === "tests" && plan.parts ? [`parts: "${plan.parts}",`] : []),
    ...(runSkipped ? ["runSkipped: true,"] : []),
    ...field("leaveOut", leftOutOf(tests, plan)),
    ...(disputed.length > 0 ? [DISPUTED, ...field("engine", { node: disputed })] : []),
  ];
  const first = literal(patterns.length === 1 ? patterns[0] : patterns);
  return [`${id}: suite(${first}, {`, ...indented(options), "}),"];
}

export function graderTexts(title: string, plan: AdoptionPlan): Record<string, string> {
  const advice = ["// Each test is worth 1 point. To share out a total, add: points: 100,"];
  const shown = plan.tests.filter((path) => !plan.hidden.includes(path));
  const fields = [
    `title: ${literal(title)},`,
    ...field("provided", plan.provided.map(withoutExtension)),
    ...(plan.packages.length > 0
      ? ["// Students may use any package of the project. These are the quickest to grade."]
      : []),
    ...field("packages", plan.packages),
    ...field("data", plan.data),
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
