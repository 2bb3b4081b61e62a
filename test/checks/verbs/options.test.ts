import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { expect, it } from "vitest";
import { buildPack } from "../../../src/grading/assignment/build-pack.js";
import { holdsAssignment, locateAssignment } from "../../../src/grading/assignment/locate.js";
import { gradebox } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";
import { assignmentFolder, library } from "../../support/graders.js";

// Each line that ends with a comment is a mistake, which is tried alone. The comment names the
// unknown option, and the one that was meant if any is near.
const LINES = `import * as gradebox from "gradebox";
const { assignment, command, exported, exportedClass, program, fc } = gradebox;
const points = 1, given = [fc.nat()], run = () => {}, returns = () => 0;
const double = exported("lib", "double"), box = exportedClass("lib", "Box"), main = program("lib");
exported("lib", "double", { trough: "a.b" }); // trough through
exportedClass("lib", "Box", { showCall: run }); // showCall
program("lib", { constant: {} }); // constant constants
double.with({ parts: "x" }); // parts part
box.with({ leanOn: [] }); // leanOn leansOn
main.with({ through: "a.b" }); // through
double.example("t", { point: 1, args: [1], returns: 2 }); // point points
double.property("t", { points, given, returns, run: 5 }); // run runs
double.behavesLikeSolution("t", { points, given, returns }); // returns
double.neverCalls("Math.abs", { points, given, tolerance: 1 }); // tolerance
double.distribution("t", { points, odds: { 1: 1 }, withn: 0.1 }); // withn within
double.scenario("t", { points, run, returns: 2 }); // returns
double.referee("t", { points, run, given }); // given
double.strength("t", { points, atleast: 1 }); // atleast atLeast
box.sequences("t", { points, calls: { size: { returns } }, lenght: 3 }); // lenght length
box.sequences("t", { points, calls: { size: { returns, update: run } } }); // update updates
box.behavesLikeSolution("t", { points, calls: {}, model: run }); // model
box.neverCalls("Math.abs", { points, calls: { size: { wieght: 2 } } }); // wieght weight
main.example("t", { points, prints: "", stdIn: "" }); // stdIn stdin
main.examples("t", { points, cases: [{ prints: "", exitcode: 1 }] }); // exitcode exitCode
main.property("t", { points, given, prints: "", printError: "" }); // printError printsError
main.behavesLikeSolution("t", { points, given, exitCode: 0 }); // exitCode
gradebox.suite("a.test.ts", { pointFor: {} }); // pointFor pointsFor
gradebox.suite("a.test.ts", { settings: { timeout: 1 } }); // timeout timeoutMs
gradebox.ownTests("a.test.ts", { mutant: true }); // mutant mutants
gradebox.typeChecks({ points, rules: {} }); // rules
gradebox.lints({ points, rule: {} }); // rule rules
const shared = { size: { returns } };
const play = command({
  descripton: "", // descripton description
  description: "", run, flags: {
    fast: { kind: "switch", description: "", min: 1 }, // min
  } });
export default assignment({
  title: "T",
  limit: { cpuSeconds: 2 }, // limit limits
  limits: { cpuSeconds: 2, memoryMB: 128 }, // memoryMB memoryMb
  rubric: {
    style: { title: "Style", points: 1, pts: 2 }, // pts
  },
  game: {
    player: double, play: run,
    players: [], // players player
  },
  commands: {
    play,
    simulation: play, // simulation simulate
    simulate: { description: "", flag: {}, run }, // flag flags
  },
  checks: {
    a: double.example("a", {
      points, args: [1], returns: 2,
      hintText: "", // hintText
    }),
    b: double.examples("b", { points, cases: [{ args: [1], returns: 2 },
      { args: [1], returns: 2, hint: "" }, // hint
    ] }),
    c: box.behavesLikeSolution("c", { points, calls: shared }),
    d: box.sequences("d", { points, calls: shared }),
    e: box.behavesLikeSolution("e", { points, calls: { size: { holds: run } } }), // holds
    f: box.neverCalls("Math.abs", { points, calls: { size: { returns } } }), // returns
  },
});`.split("\n");
const SOLUTION = { double: "(n) => n * 2", Box: "class { size() { return 0; } }" };
const MISTAKES = LINES.filter((line) => line.includes("// "));
const packOf = (folder) => buildPack(locateAssignment(folder), "instructor");
const packOfText = (grader) =>
  packOf(scratchFolder({ "grader.ts": grader, "solution/lib.ts": library(SOLUTION) }));
const graderWith = (mistake) =>
  LINES.map((line) => (line === mistake || !MISTAKES.includes(line) ? line : "")).join("\n");

it.each(MISTAKES)("refuses %s", async (mistake) => {
  const [name, meant] = mistake.split("// ")[1].split(" ");
  const cure = meant ? `Did you mean "${meant}"` : ".*Remove it";
  await expect(packOfText(graderWith(mistake))).rejects.toThrow(
    new RegExp(`grader\\.ts:${LINES.indexOf(mistake) + 1}: .* unknown option "${name}"\\. ${cure}`),
  );
});

it("lets a verb share the rules that a later `sequences` judges by", async () => {
  const { outline } = await packOfText(graderWith(undefined));
  expect(outline.checks.map(({ id }) => id)).toEqual(["a", "b", "c", "d"]);
});

it("refuses a mistake in an object that is exported as it is", async () => {
  const grader = (field) => `export default { title: "T", checks: {}, ${field} };`;
  await expect(packOfText(grader("limit: {}"))).rejects.toThrow('Did you mean "limits"?');
  await expect(packOfText(grader("limits: 5"))).rejects.toThrow('"limits" needs an object');
});

it.each(
  ["graders", "docs/examples"].flatMap((root) =>
    readdirSync(root)
      .map((name) => `${root}/${name}`)
      .filter(holdsAssignment),
  ),
)("accepts %s", async (folder) => {
  expect((await packOf(resolve(folder))).outline.checks).not.toEqual([]);
});

it.each([
  "grade task class",
  "check task class/sample",
  "verify task",
  "export task",
  "init task kit",
])("stops %s before it writes anything", async (command) => {
  const example = (more) => `.example("t", { points: 1, args: [1], returns: 2, ${more} })`;
  const cwd = assignmentFolder({ check: `fn("double")${example("")}` }, SOLUTION, {
    "class/sample/lib.ts": library(SOLUTION),
    "task/hidden.ts": `import { exported } from "gradebox";
        export default { secret: exported("lib", "double")${example('visibility: "hidden"')} };`,
  });
  expect(await gradebox(command.split(" "), { cwd })).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(/hidden\.ts:2: "t" has the unknown option "visibility"/),
  });
  expect(readdirSync(cwd)).toEqual(["class", "task"]);
});
