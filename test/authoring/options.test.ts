import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { buildPack } from "../../src/assignment/build-pack.js";
import { holdsAssignment, locateAssignment } from "../../src/assignment/locate.js";
import { onGraderWarning } from "../../src/assignment/warnings.js";
import { gradebox } from "../support/cli.js";
import { scratchFolder } from "../support/folders.js";
import { assignmentFolder, library } from "../support/graders.js";

// A line that ends with a comment has an unknown option: its name, and a known one, if any is near.
const GRADER = `import { assignment, command, exported, exportedClass, fc } from "gradebox";
const points = 1, given = [fc.nat()], run = () => {};
const double = exported("lib", "double", { trough: "a.b" }); // trough through
const box = exportedClass("lib", "Box", { showCall: run }); // showCall
const other = double.with({ parts: "x" }); // parts part
const shared = { size: { returns: () => 0 } };
const play = command({ descripton: "", run, // descripton description
  flags: {
    fast: { kind: "switch", description: "", min: 1 }, // min
  } });
export default assignment({
  title: "T",
  packages: [], data: [],
  limits: { cpuSeconds: 2, memoryMB: 128 }, // memoryMB memoryMb
  provide: [], // provide provided
  rubric: {
    style: { title: "Style", points: 1, pts: 2 }, // pts
  },
  game: {
    player: double, play: run,
    players: [], // players player
  },
  commands: { play },
  checks: {
    a: double.example("a", {
      points, args: [1], returns: 2,
      hintText: "", // hintText
    }),
    b: other.examples("b", { points, cases: [
      { args: [1], returns: 2, hint: "" }, // hint
    ] }),
    c: double.scenario("c", { points, run, returns: 2 }), // returns
    d: box.sequences("d", { points, calls: shared }),
    e: box.behavesLikeSolution("e", { points, calls: shared }),
    f: box.behavesLikeSolution("f", { points, calls: { size: { holds: run } } }), // holds
    g: double.neverCalls("Math.abs", { points, given, prints: true }), // prints points
  },
});`;
const SOLUTION = { double: "(n) => n * 2", Box: "class { size() { return 0; } }" };
const warningsOf = async (folder) =>
  (await buildPack(locateAssignment(folder), "instructor")).warnings;

beforeAll(() => onGraderWarning(() => undefined));

it("names each unknown option with its line and the nearest known one", async () => {
  const folder = scratchFolder({ "grader.ts": GRADER, "solution/lib.ts": library(SOLUTION) });
  const expected = GRADER.split("\n").flatMap((line, index) =>
    line.includes("// ") ? [`${index + 1} ${line.split("// ")[1]}`] : [],
  );
  const parts =
    /^grader\.ts:(\d+): .* unknown option "(\w+)"(?:.* takes is "(\w+)"|.* It takes \w+, )/;
  const found = (await warningsOf(folder)).map((text) =>
    parts.exec(text).slice(1).join(" ").trim(),
  );
  expect(found.sort()).toEqual(expected.sort());
});

it.each(
  ["graders", "docs/examples"].flatMap((root) =>
    readdirSync(root)
      .map((name) => `${root}/${name}`)
      .filter(holdsAssignment),
  ),
)("has nothing to say of %s", async (folder) => {
  expect(await warningsOf(resolve(folder))).toEqual([]);
});

it("warns once on standard error, still grades, and fails verify", async () => {
  const check =
    'fn("double").example("t", { points, args: [1], returns: 2, visibility: "hidden" })';
  const cwd = assignmentFolder({ check }, SOLUTION, { "class/sample/lib.ts": library(SOLUTION) });
  const graded = await gradebox(["grade", "task", "class", "--json"], { cwd });
  const verified = await gradebox(["verify", "task", "--seeds", "1", "--no-mutants", "--json"], {
    cwd,
  });
  for (const { stderr } of [graded, verified])
    expect(stderr.match(/task\/grader\.ts:5: .*"visibility".*hidden\.ts/g)).toHaveLength(1);
  expect([graded.code, JSON.parse(graded.stdout).students[0].score]).toEqual([0, 1]);
  const failed = JSON.parse(verified.stdout).findings.filter(({ problems }) => problems.length > 0);
  expect([verified.code, failed.map(({ claim }) => claim)]).toEqual([1, ["Every option is known"]]);
});
