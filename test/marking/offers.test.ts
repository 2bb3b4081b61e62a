import { describe, expect, it } from "vitest";
import { findClass, saveClass } from "../../src/gradebook/folder/class-file.js";
import { piecesIn } from "../../src/marking/alike/pieces.js";
import { at, deskAt, gradedFolder, STACK, STARTER, targets } from "../support/marking.js";

function meaningOf(text, helper = "") {
  const files = { "a.ts": text, "helper.ts": helper };
  const pieces = piecesIn(files, "a.ts", (name) => ["f", "g", "A", "B"].includes(name));
  return pieces.findLast(({ name }) => name === "f" || name === "g").meaning;
}
const body = (code) => `function f(a, b) { ${code} }`;

describe("two functions", () => {
  it.each([
    ["function f(a, b) { return a - b; }", "function f(b, a) {\n// why\nreturn (b - a)\n}"],
    [body("const x = 'x'; return { x };"), body('const y = "x"; return { x: y };')],
    [
      body("for (let i of a) b(i); for (let i of b) a(i);"),
      body("for (let i of a) b(i); for (let j of b) a(j);"),
    ],
    ["const N = 4; const f = () => N;", "const SIDES = 4; export const f = () => SIDES;"],
    ["class A { n = 0; f() { this.n++; } }", "class A { count = 0; f() { this.count++; } }"],
    ["class A { #n = 0; f() { this.#n++; } }", "class A { #m = 0; f() { this.#m++; } }"],
    [
      "class A { constructor(private n) {} f() { return this.n; } }",
      "class A { constructor(private m) {} f() { return this.m; } }",
    ],
    [
      "function h(x) { return h(x); } function f() { h(1); }",
      "function k(y) { return k(y); } function f() { k(1); }",
    ],
    [
      'import { N } from "./c"; const f = () => N;',
      'import { N as M } from "./c.js"; const f = () => M;',
    ],
  ])("are the same apart from names: %s", (one, other) => {
    expect(meaningOf(one)).toBe(meaningOf(other));
  });

  it.each([
    [body("return a - b;"), body("return b - a;")],
    [body("return a == b;"), body("return a === b;")],
    [body("return a++;"), body("return ++a;")],
    [body("return 1;"), body("return '1';")],
    [body("return `x${a}`;"), body("return `y${a}`;")],
    [body("return /x/g;"), body("return /x/i;")],
    [body("return [, a];"), body("return [a];")],
    [body("return a.push(b);"), body("return a.unshift(b);")],
    [body("return a?.b;"), body("return a.b;")],
    [body("return a[b];"), body("return a.b;")],
    [body("return { a };"), "function f(c, b) { return { c }; }"],
    [body("return Math.floor(a);"), body("return Math.ceil(a);")],
    [body("return parseInt(a);"), body("return parseFloat(a);")],
    [body("if (a) { a(); b(); }"), body("if (a) { a(); } b();")],
    [body("for (a(); ; ) {}"), body("for (; ; a()) {}")],
    [body("var x = a;"), body("let x = a;")],
    [body("{ let x; } return x;"), body("{ let y; } return y;")],
    [body("console.log(a);"), body("")],
    ["function f(a: any) {}", "function f(a: number) {}"],
    ["function f() { return 1; }", "function g() { return 1; }"],
    ["class A { f() { return 1; } }", "class B { f() { return 1; } }"],
    ["const N = 4; const f = () => N;", "const N = 5; const f = () => N;"],
    [
      "class A { n = true; f() { return this.n; } }",
      "class A { n = false; f() { return this.n; } }",
    ],
    [
      "class A { constructor() { this.n = 0; } f() { return this.n; } }",
      "class A { constructor() { this.n = 1; } f() { return this.n; } }",
    ],
    ["class A { static N = 1; f() { A.N; } }", "class A { static N = 2; f() { A.N; } }"],
    ["class A { h() { return 1; } f() { this.h(); } }", "class A { h() {} f() { this.h(); } }"],
    ['import { N } from "./c"; const f = () => N;', 'import { S } from "./c"; const f = () => S;'],
  ])("differ: %s", (one, other) => {
    expect(meaningOf(one)).not.toBe(meaningOf(other));
  });

  it("differ where the helper files that they call do", () => {
    const text = 'import { h } from "./helper"; const f = () => h();';
    expect(meaningOf(text, "export const h = () => 1;")).not.toBe(meaningOf(text, "export {};"));
  });
});

describe("offers", () => {
  const renamed = `// Mine\n${STACK.replaceAll("items", "list").replaceAll("item", "x").replace("] = ", "] =\n")}`;
  const student = (id, text, more = {}) => ({ id, files: { "Stack.ts": text }, ...more });
  const listed = (offers) =>
    offers.map(({ kind, students }) => [kind, ...students.map((one) => [one.student, one.lines])]);

  it("give the matching lines of those with the same function, a group once", async () => {
    const group = ["gia", "gus"];
    const folder = await gradedFolder([
      ...["amy", ...group.map((id) => ({ id, group }))],
      { id: "ben", files: { "src/stack.js": renamed } },
      student("cat", STACK.replace("length]", "length - 1]")),
      student("dan", STARTER),
      student("eve", STARTER),
      student("fay", "class {"),
    ]);
    const desk = await deskAt(folder);
    const offers = await desk.offers({ student: "amy", lines: at(4) });
    expect(listed(offers)).toEqual([
      ["function", ["gia", at(4)], ["ben", at(5, 6, "src/stack.js")]],
    ]);
    expect(offers[0].students[1].preview).toEqual({
      from: 3,
      code: renamed.split("\n").slice(2, 8),
    });
    for (const [student, lines, why] of [
      ["dan", at(3), "as the starter has it"],
      ["fay", at(1), "could be read on these lines"],
      ["amy", undefined, "is on no lines"],
    ]) {
      expect(await desk.offers({ student, lines })).toMatchObject([
        { title: expect.stringContaining(why), students: [] },
      ]);
    }

    const { created: comment } = await desk.act("comment", {
      student: "amy",
      text: "x",
      lines: at(4),
    });
    const from = { student: "amy", comment };
    await desk.act("create-saved", { text: "Use push.", targets: offers[0].students, from });
    expect(desk.savedComments()[0].students).toEqual(["amy", "gia", "gus", "ben"]);
    await desk.act("undo");
    expect([desk.savedComments(), desk.comments("amy")[0].text]).toEqual([[], "x"]);

    saveClass(folder, { ...findClass(folder), starter: undefined });
    expect(await desk.offers({ student: "dan", lines: at(3) })).toMatchObject([
      { title: expect.stringContaining("gradebox grade again"), students: [] },
    ]);
  });

  it("cover lines that span two methods, and set apart those who have only one of them", async () => {
    const desk = await deskAt(
      await gradedFolder([
        "amy",
        student("ben", renamed),
        student("cat", STACK.replace("length]", "length - 1]")),
        student("dan", STACK.replace("  size", "  peek() {}\n  size")),
      ]),
    );
    const offers = await desk.offers({ student: "amy", lines: at(4, 8) });
    expect(listed(offers)).toEqual([
      ["function", ["ben", at(5, 10)], ["dan", at(4, 6)]],
      ["function", ["cat", at(7, 8)]],
    ]);
    expect(offers).toMatchObject([
      { title: "The same push, size, apart from names", isPartial: false },
      { title: "Only the same size, apart from names", isPartial: true },
    ]);
  });

  it("charge nobody twice for the same words, however the comment reaches them", async () => {
    const ids = ["amy", "ben", "cat", "dan"];
    const desk = await deskAt(await gradedFolder(ids));
    const remark = { text: "Use push.", item: "style", deduction: 1 };
    const { created: comment } = await desk.act("comment", { student: "amy", ...remark });
    await desk.act("comment", { student: "ben", ...remark, text: "use  push" });
    await desk.act("create-saved", { ...remark, targets: targets("cat") });
    const giving = {
      ...remark,
      from: { student: "amy", comment },
      targets: targets(...ids.slice(1)),
    };
    const { created: saved } = await desk.act("create-saved", giving);
    await desk.act("create-saved", giving);
    await expect(desk.act("apply-saved", { saved, targets: targets("ben") })).rejects.toThrow(
      "same words",
    );
    for (const student of ids) await desk.act("done", { student, done: true });
    expect(ids.map((id) => desk.points(id)[0])).toEqual([9, 9, 9, 9]);
    expect(desk.savedComments().map(({ students }) => students)).toEqual([["cat"], ["amy", "dan"]]);
  });

  it("place a mistake that has no line at the method that it calls", async () => {
    const fails = { failed: ["c0"], failure: { reason: "Wrong", calls: ["stack.size()"] } };
    const wrong = (id, text) => student(id, text, fails);
    const folder = await gradedFolder([
      wrong("amy", STACK),
      wrong("ben", `\n${STACK.replace("items = []", "items = [0]")}`),
      wrong("dan", STARTER),
    ]);
    const stored = findClass(folder);
    stored.outline.checks[0].file = "Stack";
    saveClass(folder, stored);
    const desk = await deskAt(folder);
    const offered = async (line) => listed(await desk.offers({ student: "amy", lines: at(line) }));
    expect([await offered(8), await offered(4)]).toEqual([[["mistake", ["ben", at(8, 10)]]], []]);
  });

  it("place a failed test at the method that it names", async () => {
    const test = {
      name: "counts pushes",
      file: "a.test.ts",
      line: 3,
      source: "expect(s.size()).toBe(1);",
    };
    const fails = { failed: ["c0"], failure: { reason: "Wrong", test } };
    const other = STACK.replace("items = []", "items = [0]");
    const desk = await deskAt(
      await gradedFolder([student("amy", STACK, fails), student("ben", other, fails)]),
    );
    const offered = async (line) => listed(await desk.offers({ student: "amy", lines: at(line) }));
    expect([await offered(8), await offered(4)]).toEqual([[["mistake", ["ben", at(7, 9)]]], []]);
  });

  it("give those with the same mistake or lint rule, unless it is in the starter's code", async () => {
    const fails = (reason, line) => ({
      failed: ["c0"],
      failure: { reason, location: { file: "Stack.ts", line } },
    });
    const other = STACK.replace("return this", "return +this");
    const desk = await deskAt(
      await gradedFolder([
        student("amy", STACK, fails("It threw", 4)),
        student("ben", other, fails("It threw", 5)),
        student("cat", other, fails("It hung", 4)),
        student("dan", STARTER, fails("It threw", 3)),
      ]),
    );
    const rules = {
      amy: ["eqeqeq", 4],
      ben: ["no-var", 4],
      cat: ["eqeqeq", 8],
      dan: ["eqeqeq", 3],
    };
    const findingsOf = (id) => [{ file: "Stack.ts", rule: rules[id][0], line: rules[id][1] }];
    expect(listed(await desk.offers({ student: "amy", lines: at(4) }, findingsOf))).toEqual([
      ["finding", ["cat", at(8)]],
      ["mistake", ["ben", at(5)]],
    ]);
    expect(await desk.offers({ student: "amy", lines: at(2) })).not.toContainEqual(
      expect.objectContaining({ kind: "mistake" }),
    );
  });
});
