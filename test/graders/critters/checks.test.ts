import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { gradeboxJson, projectRoot } from "../../support/cli.js";
import {
  classOf,
  firstFailure,
  gradeCritters,
  lostParts,
  QUICK_PARTS,
  solution,
} from "../../support/critters.js";

const wrong = (part, mistake) => ({
  [`${part}.ts`]: readFileSync(
    join(projectRoot, "graders/critters/wrong", part, mistake, `${part}.ts`),
    "utf8",
  ),
});

const wolfThat = (members) => ({
  "Wolf.ts": `import { CENTER, Color, EAST, NORTH, ROCK } from "./critter";
class Plain { fight() { return ROCK; } getColor() { return Color.RED; } getMove() { return CENTER; } toString() { return "W"; } }
export class Wolf extends Plain { ${members} }`,
});

const ODD_BUT_LEGAL = {
  emoji: wolfThat('toString() { return "🐺"; }'),
  invisible: wolfThat('toString() { return Math.random() < 0.5 ? "." : "B"; }'),
  rainbow: wolfThat("getColor() { return new Color(Math.floor(Math.random() * 256), 0, 0); }"),
  numbered: wolfThat(
    "static slots = Array(25).fill(NORTH); move = Wolf.slots.pop(); getMove() { return this.move; }",
  ),
  surveyor: wolfThat(`getMove(info) {
    Wolf.width ??= info.getWidth();
    if (Wolf.width !== info.getWidth() || info.getX() !== (this.next ?? info.getX())) throw new Error("impossible");
    if (info.getNeighbor(CENTER) !== "W") throw new Error("not myself");
    this.next = (info.getX() + 1) % Wolf.width;
    return EAST;
  }`),
};

const source = classOf({
  ...ODD_BUT_LEGAL,
  shortSide: wrong("Tiger", "first-side-short"),
  shared: wrong("Bear", "shared-state"),
  cyrillic: wrong("Bear", "cyrillic-letter"),
  fading: wrong("Wolf", "fades-too-far"),
  packCounter: wolfThat(
    "static moves = 0; getMove() { return ++Wolf.moves > 20000 ? undefined : CENTER; }",
  ),
  bored: wolfThat(`quiet = 0; getMove(info) {
    this.quiet = info.getNeighbor(NORTH) === "." ? this.quiet + 1 : 0;
    return this.quiet > 400 ? "roam" : CENTER;
  }`),
  broken: {
    "Lion.ts": solution["Lion.ts"].replace("return PAPER;", "return PAPER PAPER;"),
    "Wolf.ts": null,
  },
  leaning: {
    "Bear.ts": solution["Bear.ts"].replace('"B"', "7"),
    "Wolf.ts": 'import { Bear } from "./Bear"; export class Wolf extends Bear {}',
  },
  prying: {
    "Bear.ts": "",
    "Wolf.ts":
      'import { Bear } from "./Bear"; export class Wolf extends Bear { toString() { throw new Error(`${Bear}`); } }',
  },
});

let students;
beforeAll(async () => {
  students = await gradeCritters(source, QUICK_PARTS);
});

it.each(Object.keys(ODD_BUT_LEGAL))("accepts the odd but legal Wolf %s", (id) => {
  expect(firstFailure(students[id])?.message).toBeUndefined();
});

it.each(["packCounter", "bored"])("catches the late fault of the Wolf %s", (id) => {
  expect(lostParts(students[id])).toEqual(["Wolf"]);
});

it("shows the fewest calls, in the handout's words", () => {
  expect(firstFailure(students.shortSide).failure).toMatchObject({
    calls: [
      "const tiger = new Tiger(new Color(0, 0, 0))",
      "tiger.getMove(info)  // SOUTH, 4 times",
      "tiger.getMove(info)",
    ],
    expected: "SOUTH",
    actual: "WEST",
  });
  expect(firstFailure(students.shared).failure.calls).toEqual([
    "const bear1 = new Bear()",
    "bear1.getMove(info)  // NORTH",
    "const bear2 = new Bear()",
    "bear2.getMove(info)",
  ]);
});

it("makes a look-alike letter visible", () => {
  expect(firstFailure(students.cyrillic).message).toContain(
    'should be "B" (U+0042), not "В" (U+0412)',
  );
});

it("names the student's own line, and the round, where code threw", () => {
  const { location, calls } = firstFailure(students.fading).failure;
  expect(location).toMatchObject({ file: "Wolf.ts", line: 16 });
  expect(calls[0]).toContain("In round 768");
});

it("charges a broken or missing file only to its own part", () => {
  expect(lostParts(students.broken)).toEqual(["Lion", "Wolf"]);
  expect(firstFailure(students.broken).failure.location).toMatchObject({
    file: "Lion.ts",
    source: "return PAPER PAPER;",
  });
});

it("charges an inherited fault once, and never shows the code that stood in", () => {
  expect(lostParts(students.leaning)).toEqual(["Bear"]);
  expect(JSON.stringify(students.prying)).toContain("[hidden]");
  expect(JSON.stringify(students.prying)).not.toContain("wentNorth");
});

it("gives a command that repeats the very same failure", async () => {
  const { message, failure } = firstFailure(students.fading);
  const [, , ...args] = failure.repeat.split(" ");
  const repeated = await gradeboxJson(args, { cwd: join(source, "fading") });
  expect(firstFailure(repeated.students[0]).message).toBe(message);
});
