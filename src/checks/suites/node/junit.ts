// Reads the JUnit XML of a runner that we know nothing else about.
import type { Element } from "@borgar/simple-xml";
import { MOST_TEXT } from "../../../sandbox/guest/harness/compared.js";
import type { Problem } from "../../../sandbox/guest/harness/protocol.js";
import type { FileResult, TestOutcome } from "../types.js";
import { explainProblem, printedText } from "./explain.js";
import { FileRecord } from "./file-record.js";
import { originalOf } from "./jailed/protocol.js";
import type { ProjectText } from "./project-text.js";

const MOST_TITLE = 1_000;
const MOST_TESTS = 20_000;

function problemIn(element: Element): Problem {
  const stack = element.textContent.slice(0, MOST_TEXT);
  const said = (element.getAttribute("message") || stack.trim().replace(/\n\s+at [^]*/, "")).slice(
    0,
    MOST_TEXT,
  );
  const [, name] =
    /\b(\w*Error)\b/.exec(
      `${element.getAttribute("type")} ${stack.replace(/Error \[ERR_TEST_FAILURE\]/, "")}`,
    ) ?? [];
  const message = said.replace(/^\w*Error( \[\w+\])?: /, "");
  const isAssertion = name
    ? /Assertion/.test(name + stack) || message.startsWith("expect(")
    : element.tagName === "failure";
  return {
    kind: isAssertion ? "assertion" : "threw",
    name: name ?? "Error",
    message,
    stack: stack.replace(/\) \{$/gm, ")"),
  };
}

function groupsAround(element: Element): Element[] {
  const parent = element.parentNode as Element | null;
  return parent?.tagName === "testsuite" ? [...groupsAround(parent), parent] : [];
}

/** Gives no files for text that is not XML. `expected` has the solution's results. */
export async function readJunit(
  xml: string,
  at: ProjectText,
  expected: Record<string, FileResult | undefined> = {},
): Promise<Record<string, FileResult>> {
  const { parseXML } = await import("@borgar/simple-xml");
  let root: Element;
  try {
    root = parseXML(xml.slice(Math.max(xml.search(/<\?xml|<testsuite/), 0))).root!;
  } catch {
    return {};
  }
  const instructors = Object.keys(at.project.files).filter(
    (path) => !at.isStudents(path) && !/\.(json|md|lock)$/.test(path),
  );
  const likely = [
    ...new Set([
      ...Object.keys(expected),
      ...instructors.filter((path) => /test|spec/i.test(path)),
      ...instructors,
    ]),
  ];
  const fileNamed = (name: string | null): string | undefined =>
    name && /\.\w+$/.test(name) ? originalOf(at.clean(name), instructors) : undefined;
  const surveyed = new Map(
    Object.entries(expected).flatMap(
      ([path, result]) =>
        result?.tests.map(({ titles }) => [titles.join("\n"), path] as const) ?? [],
    ),
  );
  const records = new Map<string, FileRecord>();
  root
    .getElementsByTagName("testcase")
    .slice(0, MOST_TESTS)
    .forEach((test, index) => {
      const groups = groupsAround(test);
      const read = (each: Element, name = "name"): string =>
        at.clean(each.getAttribute(name) ?? "").slice(0, MOST_TITLE);
      // A runner that puts every test in one suite gives the group as the class.
      const outer =
        groups[0] === root ? [read(test, "classname")] : groups.map((each) => read(each));
      const titles = [...outer.filter((name) => name !== "" && !fileNamed(name)), read(test)];
      const quoted = new RegExp(
        `["'\`]${titles.at(-1)!.replace(/\W/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`)}["'\`]`,
      );
      // Many runners name no file. The test then belongs to the one that holds its title.
      const named = [test, ...groups].flatMap((each) =>
        ["file", "classname", "name"].map((name) => fileNamed(each.getAttribute(name))),
      );
      const path =
        named.find(Boolean) ??
        surveyed.get(titles.join("\n")) ??
        likely.find((each) => quoted.test(at.textOf(each))) ??
        likely[0] ??
        "";
      const record = records.get(path) ?? records.set(path, new FileRecord(path)).get(path)!;
      const place = at.textOf(path).search(quoted);
      const stack =
        place < 0 ? "" : `at ${path}:${at.textOf(path).slice(0, place).split("\n").length}:1`;
      record.declare({ kind: "test", file: path, key: `${index}`, titles, stack }, at);
      const child = (...tags: string[]): Element | undefined =>
        test.children.find(({ tagName }) => tags.includes(tagName));
      const failed = child("failure", "error");
      const problem = failed && problemIn(failed);
      const printed = printedText(child("system-out")?.textContent.slice(0, MOST_TEXT) ?? "", at);
      const outcome: TestOutcome = child("skipped")
        ? { kind: "skipped" }
        : problem
          ? { kind: "failed", failure: { ...explainProblem(problem, false, at), printed } }
          : { kind: "passed" };
      record.end(`${index}`, outcome, problem?.stack ?? "", at);
    });
  return Object.fromEntries([...records].map(([path, record]) => [path, record.result()]));
}
