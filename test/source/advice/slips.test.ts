import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { isHelpful } from "../../../src/source/analysis/ungraded.js";
import { gradebox, gradeboxJson } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";

const RULES = `export const UP: number = 1;
export const DOWN: number = 2;
export class Pace {
  static readonly SLOW: Pace = new Pace(1);
  static readonly QUICK: Pace = new Pace(3);
  constructor(readonly floors: number) {}
  getFloors(): number {
    return this.floors;
  }
}
export interface Cabin {
  move(label: string): number;
}
`;
const LIFT = `import { DOWN, Pace, UP } from "./rules";

export class Lift {
  private floor: number = 0;
  private stops: number[] = [];
  private top: number;

  constructor(top: number) {
    this.top = top;
  }

  move(label) {
    if (this.floor < this.top) {
      this.floor += Pace.SLOW.getFloors();
      this.stops.push(this.floor);
      return UP;
    }
    return label === "stay" ? 0 : DOWN;
  }

  toString(): string {
    return "L" + this.stops.length;
  }
}
`;
const STUB = 'throw new Error("not written yet");';
const ASSIGNMENT = {
  "lift/starter/rules.ts": RULES,
  "lift/starter/Lift.ts": `export class Lift {\n  move() {\n    ${STUB}\n  }\n}\n`,
  "lift/solution/Lift.ts": LIFT,
  "lift/grader.ts": `import { assignment, exportedClass } from "gradebox";
const lift = exportedClass("Lift", "Lift");
const moves = lift.scenario("moves", { points: 1, hint: "Count the floors.", run({ subject, expect }) {
  const one = new subject(2);
  for (const way of [1, 1, 2]) expect(one.move("go"), way);
} });
const looks = lift.scenario("looks", { points: 1, run: ({ subject, expect }) => expect(new subject(2).toString(), "L0") });
const counts = lift.scenario("counts", { points: 1, needs: [moves, looks], run({ subject, expect }) {
  const one = new subject(2);
  one.move("go");
  expect(one.toString(), "L1");
} });
export default assignment({ title: "Lift", provided: ["rules"], checks: { moves, looks, counts } });
`,
  "lift/hidden.ts": `import { exportedClass } from "gradebox";
export default { tall: exportedClass("Lift", "Lift").scenario("tall", { points: 1, run({ subject, expect }) {
  expect(new subject(7741).move("secret"), 1);
} }) };
`,
};

const PUSH = "this.stops.push(this.floor);";
const CLIMB = "this.floor += Pace.SLOW.getFloors();";
/** An edit of the right Lift, and what its failures must say. */
const SLIPS = [
  ["this.floor <", "floor <", /Lift\.ts:13[^]*Did you mean `this\.floor`\?/],
  ["< this.top", "< top", /Did you mean `this\.top`\?/],
  ["floor: number = 0", "floor: number", /`floor` \(Lift\.ts:4\) has no first value.*`= 0`/],
  ["[] = []", "[]", /`stops` \(Lift\.ts:5\) has no first value.*`= \[\]`/],
  ["this.top = top", "top = top", /`this\.top = top;`/],
  ["< this.top", "< this.Top", /Lift\.ts:13 reads `this\.Top`.*Did you mean `this\.top`\?/],
  ["constructor", "constuctor", /Lift\.ts:8 .*`constuctor`.*Did you mean `constructor`\?/],
  ["constructor", "public Lift", /Lift\.ts:8 .*only in Java/],
  ["toString", "tostring", /Lift\.ts:21 has a method `tostring`\. Did you mean `toString`\?/],
  ["move(", "moves(", /Lift\.ts:12 has a method `moves`\. Did you mean `move`\?/],
  ["SLOW", "slow", /Did you mean `Pace\.SLOW`\?/],
  ["SLOW", "MEDIUM", /`Pace` has no `MEDIUM`\. It has SLOW, QUICK\./],
  ["getFloors", "getFlors", /Did you mean `getFloors`\?/],
  ["getFloors()", "floors()", /leave out the brackets/],
  ["Pace.SLOW", "Pace(1)", /constructor Pace cannot[^]*`new Pace\(…\)`/],
  [".length", ".lenght", /Lift\.ts:22 .*Did you mean `\.length`\?/],
  [", UP }", " }", /`import { UP } from "\.\/rules";`/],
  [/DOWN/g, "DONW", /Lift\.ts:1 imports `DONW`.*Did you mean `DOWN`\?/],
  ["./rules", "./rule", /Did you mean `"\.\/rules"`\?/],
  ["import {", "import type {", /imported as a type only/],
  ["return UP", 'return "UP"', /Lift\.ts:16 .*no quotes/],
  ['return "L"', '"L"', /`toString` \(Lift\.ts:21\) has no `return`/],
  ["export class", "class", /Lift\.ts:3 declares `Lift`, but does not export it/],
  [
    "export class Lift",
    "export let Lift;\nclass Other",
    /exports Lift, but its value is undefined/,
  ],
  ["this.floor < this.top", "this.floor = this.top", /Lift\.ts:13 has `=` in a condition/],
  ["return UP", "return [UP][this.floor / 3]", /Lift\.ts:16 .*Math\.floor/],
  [PUSH, "System.out.println(1);", /belongs to Java.*console\.log/],
  [PUSH, "int x = 1;", /Java.*`let x: number`/],
  [PUSH, 'String[] all = ["a"];', /Java.*`let all: string\[\]`/],
  [PUSH, "for (int x : this.stops) {}", /`for \(const x of list\)`/],
  ["constructor(top: number)", "public Lift(int top)", /`constructor\(top: number\)`/],
  ["toString(): string", "public String toString()", /`toString\(…\): string {`/],
  ["export class", "public class", /`export class Lift`/],
  [".length", ".length()", /write `\.length`/],
  [".push", ".add", /use `push`/],
  ['label === "stay"', 'label.equals("stay")', /compare them with `===`/],
  ["return UP", "retrun UP", /Did you mean `return`\?/],
  ["return UP", "return Way.UP", /Did you mean `UP`\?/],
  ["return UP", "return UP()", /`UP` call it, but it is no function/],
  ["this.top) {", "this.top); {", /Lift\.ts:13 has a `;`/],
  [/toString[^}]*}/, "", /no method `toString` yet/],
  ["private floor", "let floor", /A field has no `let`/],
  ["UP;\n    }", "UP;", /`}` is missing.*on line 13\./],
  ["DOWN;\n  }", "DOWN;", /`}` is missing.*on line 12\./],
  ["this.top) {", "this.top)", /`}` too many.*line 17/],
  [PUSH, "this.stops.push(this.floor;", /`\)` is missing.*on line 15\./],
  [PUSH, "const Lift = 1; Lift();", /TypeError: Lift is not a function/],
  [PUSH, "class Lift extends Error {} throw new Lift('x');", /threw Lift: x/],
  [
    'return "L"',
    "function UP() {} const Pace = (n) => n && Pace(n - 1); return UP.name + Pace.name + Pace(2)",
    /"UPPace00"/,
  ],
  [PUSH, "function Lift() {} throw new Error(Lift.name);", /threw Error: Lift\n/],
  [/Pace, (UP[^]*class Lift)/, "type Cabin, Pace, $1 extends Cabin", /Write `implements` in place/],
  ["constructor(top: number)", "constructor()", /Write `constructor\(top: …\)`/],
  ["private top: number", "private top: number = top", /No `top` is passed in here/],
  [PUSH, "Set();", /`new Set\(…\)`/],
  [CLIMB, "this.floor == this.floor + 1;", /Lift\.ts:14 compares with `==`/],
  [CLIMB, "this.floor + 1;", /Lift\.ts:14 works out a value and drops it/],
  [CLIMB, "this.floor =+ 1;", /Lift\.ts:14 has `=\+`\. Did you mean `\+=`\?/],
  [CLIMB, "this.floor = this.floor++;", /Write just `this\.floor\+\+`/],
  [CLIMB, "let floor = this.floor + 1;", /Lift\.ts:14 makes a new variable `floor`/],
  [CLIMB, "[1].concat(2);", /drops what `concat` gives/],
  [CLIMB, "this.stops.pop;", /Did you mean `pop\(\)`\?/],
  [CLIMB, "this.floor = [1].filter((n) => { n > 0 }).length;", /braces after `=>`/],
  [CLIMB, "this.floor = [1].filter((n) => n = 0).length;", /Lift\.ts:14 sets `n`/],
  [CLIMB, "for (const n in this.stops) this.floor -= n;", /For the items, write `of`/],
  [CLIMB, "this.floor = Math.floor(Math.random()) * 3;", /always 0/],
  [CLIMB, "this.floor = this.stops[Math.ceil(Math.random() * this.stops.length)];", /past the/],
  [CLIMB, "this.floor = [0][1, 0];", /comma between square brackets/],
  [CLIMB, "this.stops = Array(2).fill(Array(2).fill(0));", /the very same array/],
  ["this.floor < this.top", "0 <= this.floor < this.top", /Lift\.ts:13 chains two/],
  ["this.floor < this.top", "this.floor === UP || DOWN", /bare value after `\|\|`/],
  ["this.floor < this.top", "this.stops === []", /equals only itself/],
  ["this.floor < this.top", "this.stops.includes([1])", /asks `includes` for a new/],
  ["this.floor < this.top", "n => this.top", /To compare, write `>=`/],
  ["< this.top", "=< this.top", /Write `<=`/],
  ["UP;\n    }", "UP;\n    } else (label) {}", /`else` takes no condition/],
  ["return UP", "return\n UP", /Lift\.ts:16 has `return` alone/],
  ["floor: number = 0", "floor: 0", /write `floor = 0`/],
  ["private floor", "static floor", /It is `static`/],
  ["private top", "move = 0;\n  private top", /the field hides the method/],
  ["if (", `${STUB}\n    if (`, /left from the starter, and nothing below it runs/],
  ["toString", `move() {\n    ${STUB}\n  }\n  toString`, /written twice.*Lift\.ts:12/],
];

const edit = (from, to) => ({ "Lift.ts": LIFT.replace(from, to) });
const OTHERS = {
  miscounts: edit("< this.top", "<= this.top"),
  unwritten: edit(/if \([^]*DOWN;/, STUB),
  pastTheEnd: edit("return UP", "return [UP][this.floor]"),
  runsOn: edit(/return label.*/, ""),
  rightOddities: edit(
    "if (this.floor <",
    `for (const at in this.stops) this.stops[at] += 0;
    const floor = label || "go", rows = Array(2).fill([]).map(() => []);
    this.stops.map((each) => { rows.push(each, floor); });
    if (this.floor <=`,
  ),
  slipsEarlier: edit(".push", ".concat"),
  twoSlips: { "Lift.ts": LIFT.replace("return UP", "return UP()").replace('"L" + ', "") },
  alwaysCrashes: edit(PUSH, "[][0].x;"),
  laterCrashes: edit("return label", "return [][0].x"),
  lazyField: edit(
    /private top[^]*?}\n/,
    "private top?: number;\n  constructor() {}\n  first() { return (this.top ??= 5); }\n",
  ),
  namedLikeKeywords: edit(PUSH, "for (const types of Base {}"),
  undecided: edit(PUSH, "const cart = 1, card = 2; carx;"),
  edited: { ...edit("SLOW", "MINE"), "rules.ts": RULES.replace("QUICK", "MINE") },
  reformatted: { "Lift.ts": LIFT, "rules.ts": `// Mine\r\n${RULES.replaceAll(";\n", "\r\n")}` },
  hiddenOnly: edit("if (", "if (label.length > 4) return Pace.FAST;\n    if ("),
};

let cwd, students;
const said = (id) => students[id].checks.map(({ message }) => message).join("\n");
const idOf = (from, to) => `slip${SLIPS.findIndex((slip) => slip[0] === from && slip[1] === to)}`;

beforeAll(async () => {
  const slips = SLIPS.map(([from, to], at) => [`slip${at}`, edit(from, to)]);
  const files = [...slips, ...Object.entries(OTHERS)].flatMap(([id, own]) =>
    Object.entries(own).map(([name, text]) => [`class/${id}/${name}`, text]),
  );
  cwd = scratchFolder({ ...ASSIGNMENT, ...Object.fromEntries(files) });
  const results = await gradeboxJson(["grade", "lift", "class", "--out", "out", "--jobs", "1"], {
    cwd,
  });
  students = Object.fromEntries(results.students.map((student) => [student.id, student]));
});

describe("advice, without a type checker", () => {
  it.each(SLIPS)("leads to %s written as %s", (from, to, says) => {
    expect(said(idOf(from, to))).toMatch(says);
    expect(said(idOf(from, to))).not.toMatch(/Count the floors|Type errors/);
  });

  it("speaks of a slip only beside the calls that reach it", () => {
    const [moves, looks] = students[idOf("floor: number = 0", "floor: number")].checks;
    expect([moves.failure.location.line, looks.status]).toEqual([4, "passed"]);
  });

  it("keeps the check's hint beside a slip that may not be the cause", () => {
    expect(said("runsOn")).toMatch(/can reach its end without a `return`.*\n +Count the floors/);
    expect(said("pastTheEnd")).toMatch(/Lift\.ts:16 picks by an index.*\n +Count the floors/);
    expect(said("slipsEarlier")).toMatch(/Lift\.ts:15 drops what `concat` gives/);
  });

  it("keeps quiet where it cannot tell", () => {
    expect(said("lazyField")).not.toContain("first value");
    expect(said("namedLikeKeywords")).not.toContain("Did you mean");
    expect(said("rightOddities")).toContain("Hint: Count the floors.");
    expect(said("unwritten")).not.toContain("Hint");
    expect(said("undecided")).toContain("Nothing named `carx`");
  });

  it("shows a check's hint only where it fits", () => {
    const ids = ["miscounts", "laterCrashes", "alwaysCrashes", "unwritten"];
    expect(ids.filter((id) => said(id).includes("Count the floors"))).toEqual(ids.slice(0, 2));
  });

  it("says that an edited provided file is ignored", () => {
    expect(students.edited.notes).toEqual([expect.stringMatching(/rules\.ts .* is ignored/)]);
    expect(students.edited.checks[0].message).toMatch(/has no `MINE`[^]*rules\.ts .* is ignored/);
    expect(students.reformatted).toMatchObject({ score: 4, notes: [] });
  });
});

describe("type errors", () => {
  const UNSET = "Property 'floor' has no initializer";
  const unset = idOf("floor: number = 0", "floor: number");

  it("stand beside a failure in feedback, and tell nothing of a hidden check", async () => {
    expect((await gradebox(["report", "out"], { cwd })).code).toBe(0);
    const read = (name) => readFileSync(join(cwd, "out/feedback", name), "utf8");
    expect(read(`${unset}.txt`).split(`Lift.ts:4  ${UNSET}`)).toHaveLength(2);
    expect(read(`${unset}.html`)).toContain("has no initializer");
    expect(read("twoSlips.txt")).toMatch(/Lift\.ts:16 {2}This[^]*looks[^]*Lift\.ts:22 {2}Type/);
    // Its one type error is the implicit `any` of `label`.
    expect(read("miscounts.txt")).not.toContain("Type errors");
    for (const name of ["hiddenOnly.txt", "hiddenOnly.html"]) {
      expect(read(name)).toMatch(/FAST.{1,6} does not exist/);
      expect(read(name)).not.toMatch(/7741|secret/);
    }
  });

  it("leave out a name that only a JSDoc comment gets wrong", () => {
    const finding = { file: "a.js", line: 1, rule: "TS2304", message: "Cannot find name 'bool'." };
    const shown = ["* @return {bool}", "return bool;"].map((source) =>
      isHelpful({ ...finding, source }, { files: {} }),
    );
    expect(shown).toEqual([false, true]);
  });

  it("stand beside a failure in check, and cost nothing", async () => {
    const results = await gradeboxJson(["check", "lift", `class/${unset}`], { cwd });
    const [{ score, checks }] = results.students;
    expect(checks[0].failure.typeErrors).toMatchObject([
      { file: "Lift.ts", line: 4, rule: "TS2564" },
    ]);
    expect(checks[0].message).toContain(UNSET);
    expect(score).toBe(1);
  });
});
