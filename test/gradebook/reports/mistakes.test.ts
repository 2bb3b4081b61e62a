import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { contentsOf } from "../../../src/base/storage/folders.js";
import { groupMistakes, sharedReason } from "../../../src/gradebook/attention/mistakes.js";
import { chromiumPath, launchBrowser } from "../../support/browser.js";
import { gradebox, gradeboxJson } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";
import { lionsWith } from "../../support/lions.js";
import { classOf, graderWith, inside, STACK, testFile } from "../../support/stack-project.js";

const groupsOf = (students) => groupMistakes(students).map(({ ids }) => ids.toSorted().join(" "));

it("finds each bug of a class of Lions once, however it is written, and warns of the commonest", async () => {
  const cwd = scratchFolder({
    ...lionsWith("long", ["down", "up", "queue", "generator"], 2),
    ...lionsWith("outside", ["down", "generator"]),
    ...lionsWith("three", ["up", "queue", "generator"]),
    ...lionsWith("twice", ["up", "queue"]),
  });
  const args = ["grade", "critters", "class", "--out", "out", "--only", "Lion", "--seed", "1"];
  const { students } = await gradeboxJson(args, { cwd });
  const bugs = groupMistakes(students).map(({ ids }) => ids.map((id) => id.split("-")[0]));
  expect(bugs).toEqual([
    Array(8).fill("long"),
    Array(3).fill("three"),
    Array(2).fill("outside"),
    Array(2).fill("twice"),
  ]);
  expect(readFileSync(join(cwd, "out/report.html"), "utf8")).toContain(
    "fails alike for 8 of 15 students: It should still be going …: this Lion",
  );
});

it("groups endless loops, whether they were shown to be stuck or ran into a limit", () => {
  const causes = [{ kind: "endless-loop" }, { kind: "overran", of: "call", limit: "memory" }];
  const students = causes.map((cause, at) => ({
    ...{ id: `s${at}`, status: "graded" },
    checks: [
      { id: "c", part: "P", status: "failed", message: "", failure: { reason: cause.kind, cause } },
    ],
  }));
  expect(groupsOf(students)).toEqual(["s0 s1"]);
  expect(sharedReason(groupMistakes(students)[0])).toMatch(/differ.*One failure reads: overran$/);
});

it("keeps one function's bug in one group across parts, though its students have other bugs", () => {
  const failed = ([part, name], line) => ({
    ...{ id: `${part} ${name}`, part, status: "failed", message: "" },
    failure: {
      ...{ reason: `expected -${line} to be -1.5`, cause: { kind: "assertion" } },
      test: { file: part, name: `${name} > t`, line: 1 },
      called: { file: "lib.js", name, line: name.length },
    },
  });
  const mean = [
    ["public", "mean"],
    ["hidden", "mean"],
  ];
  const students = [[["a", "range"]], [["b", "sum"]], []].map((others, at) => ({
    ...{ id: `s${at}`, status: "graded" },
    checks: [...mean, ...others].map((each) => failed(each, at + 2)),
  }));
  expect(groupsOf(students)).toEqual(["s0 s1 s2", "s0", "s1"]);
  expect(sharedReason(groupMistakes(students)[0])).toBe("expected … to be -1.5");
});

describe("a class on a suite, with types and lint", () => {
  const TESTS = `
describe("pop", () => {
  it("gives the newest", () => expect(of(1, 2).pop()).toBe(2));
  it("gives the only one", () => {
    const popped = of(7).pop();
    expect(popped).toBe(7);
  });
  it("refuses", () => expect(() => of().pop()).toThrow());
});
describe("size", () => {
  it("is 0 at first", () => expect(of().size()).toBe(0));
  it("counts repeats", () => expect(of(5, 5).size()).toBe(2));
});`;
  const TWICE = { "src/twice.ts": "export const twice = (n: number) => 2 * n;\n" };
  const GUARD = 'if (this.#items.length === 0) throw new Error("empty");';
  const EDITS = {
    fifo1: ["#items.pop()", "#items.shift()"],
    fifo2: ["#items.push(", "#items.unshift("],
    lax1: [GUARD, ""],
    lax2: [GUARD, "if (this.size() === 0) return null;"],
    set1: ["#items.length;", "#items.filter((n, at, all) => all.indexOf(n) === at).length;"],
    set2: ["return this.#items.length;", "return new Set(this.#items).size;"],
    stub1: [`${GUARD}\n    return this.#items.pop();`, "return 0;"],
    stub2: [`${GUARD}\n    return this.#items.pop();`, "return undefined;"],
    loose1: ["=== 0", "== 0"],
    loose2: ["this.#items.push(item);", "if (item == item && 1 == 1) this.#items.push(item);"],
    var: ["return this.#items.length;", "var count = this.#items.length; return count;"],
    any: ["item: number", "item"],
    syntax: ["size() {", "size( {"],
  };
  const work = (id) => ({
    ...(id !== "syntax" && TWICE),
    "src/stack.ts": id.split("-").reduce((text, edit) => text.replace(...EDITS[edit]), STACK),
  });
  const ids = [...Object.keys(EDITS), "fifo1-lax2", "fifo2-set1"];
  const cwd = scratchFolder({
    ...inside("hw/solution", {
      "src/stack.ts": STACK,
      ...TWICE,
      "test/stack.test.ts": testFile(TESTS),
      "test/twice.test.ts": `import { expect, it } from "vitest";
import { twice } from "../src/twice.js";
it("doubles", () => expect(twice(3)).toBe(6));`,
      "test/SECRET-file.test.ts": testFile(`describe("SECRET group", () => {
  it("SECRET title", () => { const stack = of(); stack.push(4); stack.push(9); expect(stack.pop()).toBe(9); });
});
it("SECRET too", () => expect(of(1).size()).toBe(1));`),
    }),
    "hw/grader.ts": graderWith(`tests: suite(["test/stack.test.ts", "test/twice.test.ts"]),
      types: typeChecks({ points: 1 }),
      lint: lints({ points: 1, rules: { eqeqeq: "error", "no-var": "error" } })`).replace(
      "exportedClass",
      "lints, typeChecks",
    ),
    "hw/hidden.ts": `import { suite } from "gradebox";
export default { more: suite("test/SECRET-file.test.ts", { parts: "group" }) };`,
    ...classOf(Object.fromEntries(ids.map((id) => [id, work(id)]))),
  });
  const feedback = (name) => readFileSync(join(cwd, "out/feedback", name), "utf8");
  let students;
  beforeAll(async () => {
    ({ students } = await gradeboxJson(["grade", "hw", "class", "--out", "out"], { cwd }));
    expect(await gradebox(["report", "out"], { cwd })).toMatchObject({ code: 0 });
  });
  const others = () => students.filter(({ id }) => id !== "syntax");

  it("has a group for each bug and each rule, and counts a student with two bugs in both", () => {
    expect(groupsOf(others()).sort()).toEqual([
      "any",
      "fifo1 fifo1-lax2 fifo2 fifo2-set1",
      "fifo1-lax2 lax1 lax2",
      "fifo2-set1 set1 set2",
      "loose1 loose2",
      "stub1 stub2",
      "var",
    ]);
  });

  it("has the same groups in any order of the students", () => {
    const shuffled = fc.shuffledSubarray(students, { minLength: students.length });
    const isSame = (order) => groupsOf(order).sort().join() === groupsOf(students).sort().join();
    fc.assert(fc.property(shuffled, isSame), { seed: 1, numRuns: 30 });
  });

  it("gives types and lint a cause", () => {
    const causeOf = (id) =>
      students.find((one) => one.id === id).checks.find(({ failure }) => failure).failure.cause;
    expect(["any", "var"].map(causeOf)).toEqual([{ kind: "type-errors" }, { kind: "lint-errors" }]);
  });

  it("names the function that a public test called, and nothing of a hidden test", async () => {
    expect(
      feedback("stub1.txt").match(/The test called src\/stack.ts:6: {2}pop\(\) \{/g),
    ).toHaveLength(3);
    expect(feedback("stub1.txt")).toMatch(/^Hidden part 1: 0 \/ 1$/m);
    expect(Object.values(contentsOf(join(cwd, "out/feedback"))).join()).not.toContain("SECRET");
    expect(readFileSync(join(cwd, "out/grades.csv"), "utf8")).toContain("SECRET group");
  });

  it("tells of a syntax error once, in feedback and in the terminal", async () => {
    const { stdout } = await gradebox(["check", "hw", "class/syntax", "--only", "tests"], { cwd });
    for (const text of [feedback("syntax.txt"), stdout])
      expect(text.match(/does not compile/g)).toHaveLength(1);
  });

  describe.skipIf(!chromiumPath)("in a browser", () => {
    let browser, page;
    const open = (path) => page.goto(pathToFileURL(join(cwd, "out", path)).href);
    beforeAll(async () => {
      browser = await launchBrowser();
      page = await browser.newPage();
    });
    afterAll(() => browser?.close());

    it("shows each student's line under a rule of lint", async () => {
      await open("report.html");
      const group = page.locator(".mistake", { hasText: "Lint: eqeqeq" });
      await group.locator("summary").click();
      await group.locator(".own").first().waitFor();
      expect(await group.locator(".own").allTextContents()).toEqual([
        'loose1 src/stack.ts, line 7 if (this.#items.length == 0) throw new Error("empty");',
        "loose2 src/stack.ts, line 4 if (item == item && 1 == 1) this.#items.push(item);",
      ]);
    });

    it("puts a failed expect beside the function, and marks none for a hidden test", async () => {
      await open("feedback/set2.html");
      expect(await page.textContent(".check.failed")).toContain(
        "return new Set(this.#items).size;",
      );
      expect(await page.textContent(".beside:has(.check.failed) .line.marked")).toBe("  size() {");
      await open("feedback/fifo1.html");
      expect(await page.locator(".check.failed").allTextContents()).toEqual([
        expect.stringContaining("return this.#items.shift();"),
        "✗ hidden test 1 0 / 1This check is hidden, so its details are not shown.",
      ]);
    });

    it("lists a syntax error once under What failed, and the missing file after it", async () => {
      await open("feedback/syntax.html");
      const lines = await page.locator(".summary > div").allTextContents();
      expect(lines.slice(0, 2)).toEqual([
        expect.stringMatching(/^tests: src\/stack.ts does not compile.*\(5 checks\)$/),
        expect.stringContaining("src/twice.ts was not handed in."),
      ]);
      expect(await page.locator(".check", { hasText: "does not compile" }).count()).toBe(1);
    });
  });
});
