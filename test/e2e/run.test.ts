import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import picomatch from "picomatch";
import { beforeAll, describe, expect, it } from "vitest";
import { gradebox, gradeboxJson, projectRoot, start, startGradebox } from "../support/cli.js";
import { solution } from "../support/critters.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { linkDependencies } from "../support/installs.js";

const provided = readFileSync(join(projectRoot, "assignments/critters/critter.ts"), "utf8");
const spacedFolder = (files) =>
  writeFiles(join(realpathSync(scratchFolder()), "my work #1"), files);

it("runs a file with its imports, arguments, input and exit code, and leaves nothing", async () => {
  const cwd = spacedFolder({
    "main.ts": `import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Color, NORTH, CritterInfo } from "./critter";
import { twice } from "./lib";
import { yellow } from "./Old.js";
import data from "./data.json";
const info: CritterInfo | string = await Promise.resolve(readFileSync(0, "utf8"));
const isMain = process.argv[1] === fileURLToPath(import.meta.url);
console.log(JSON.stringify([process.argv.slice(2), info, twice(NORTH), yellow instanceof Color, data, isMain]));
process.exitCode = 7;`,
    "lib/index.ts": Buffer.from("\ufeffexport const twice = (n: number) => 2 * n;", "utf16le"),
    "old.js": 'exports.yellow = require("./critter").Color.YELLOW;',
    "data.json": '{ "a": 1 }',
    "critter.ts": provided.replace("NORTH: number = -2", "NORTH: number = 100"),
  });
  const temporary = scratchFolder();
  const { child, finished } = startGradebox(["run", "main.ts", "two words", "--help", "-V"], {
    cwd,
    env: { TMPDIR: temporary, TEMP: temporary },
  });
  child.stdin.end("typed");
  const { code, stdout, stderr } = await finished;
  expect(JSON.parse(stdout)).toEqual([
    ["two words", "--help", "-V"],
    "typed",
    -4,
    true,
    { a: 1 },
    true,
  ]);
  expect(stderr).toContain("critter.ts is provided, so your changes to it are left out");
  expect([code, readdirSync(temporary)]).toEqual([7, []]);
});

it("supplies an absent provided module, and keeps a namesake that is the student's own", async () => {
  const cwd = spacedFolder({
    "main.js": `const { FLEET } = require("./battleship");
if (require.main === module) console.log(FLEET.length, require("./board").mine);`,
    "board.js": "exports.mine = require.main === module ? 'main' : 'helper';",
  });
  expect(await gradebox(["run", "main.js"], { cwd })).toMatchObject({
    stdout: "5 helper\n",
    stderr: "",
  });
});

it.each([
  [
    "interface A {}\n\nconst info: any = {};\ninfo.getx();",
    1,
    /info\.getx is not a function\n.*a\.ts:4:6/,
  ],
  ["\nconst a = (;", 1, /^a\.ts:2: Unexpected ";"\n {2}\| const a = \(;/],
  [
    'type T = 1;\nimport { b } from "./b";\nb();',
    1,
    /^a\.ts:2: Cannot import "\.\/b": there is no such file/,
  ],
  [
    'import { Colour } from "./critter";\nnew Colour();',
    1,
    /^a\.ts:1: .* does not export Colour\. .*Color/,
  ],
  ["function a() {\n  if (a) {\n    a();\n}\n", 1, /Hint: A closing `}` is missing.* line 2\./],
  ["export class Bear {}", 0, /only declares things/],
])("names the student's own line for %j", async (text, exitCode, message) => {
  const { code, stderr } = await gradebox(["run", "a.ts"], { cwd: spacedFolder({ "a.ts": text }) });
  expect(stderr).toMatch(message);
  expect(code).toBe(exitCode);
});

it("refuses what is no script", async () => {
  const { code, stderr } = await gradebox(["run", "README.md"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("name a .ts or .js file")]);
});

describe("in a kit", () => {
  const download = realpathSync(scratchFolder());
  const cwd = join(download, "my kit");
  const node = (args, env) => start(process.execPath, args, { cwd, env }).finished;
  beforeAll(async () => {
    await gradebox(["init", "critters", cwd]);
    linkDependencies(cwd);
    writeFiles(cwd, {
      "Bear.ts": solution["Bear.ts"],
      "tries/bold/Wolf.ts": solution["Wolf.ts"],
      "tries/bold/Bear.ts": `${solution["Bear.ts"]}// Another idea`,
    });
  });

  it("stops at a breakpoint when it is started as launch.json says", async () => {
    const [launch] = JSON.parse(readFileSync(join(cwd, ".vscode/launch.json"))).configurations;
    const args = [launch.program, ...launch.args].map((each) =>
      each.replace("${workspaceFolder}", cwd).replace("${file}", join(cwd, "playground.ts")),
    );
    const line = solution["Bear.ts"].split("\n").findIndex((each) => each.includes("? NORTH")) + 1;
    const { stdout } = await node(args, {
      NODE_OPTIONS: `--require ${JSON.stringify(join(projectRoot, "test/fixtures/debugger.cjs"))}`,
      BREAKPOINT: JSON.stringify({ file: join(cwd, "Bear.ts"), line, expression: "NORTH" }),
    });
    expect(stdout).toContain(`stopped at line ${line}: -2\nRound 1: NORTH\n`);
    const script = /^script file:\/+(.*)/m.exec(stdout)[1];
    expect(picomatch(launch.runtimeSourcemapPausePatterns, { dot: true })(script)).toBe(true);
  });

  it("runs the example test under vitest", async () => {
    const { code, stdout } = await node([".gradebox/dist/cli.js", "run", "example.test.ts"]);
    expect([code, stdout]).toEqual([0, expect.stringMatching(/Tests +2 passed/)]);
  });

  it("shows type errors, and that critter.ts is ignored, beside a failure of npm test", async () => {
    writeFiles(cwd, {
      "critter.ts": provided.replace("PINK", "GOLD"),
      "Lion.ts": solution["Lion.ts"].replace("YELLOW", "GOLD"),
    });
    const vitest = ["node_modules/vitest/vitest.mjs", "run", "checks", "-t", "Lion"];
    const { stderr } = await node(vitest);
    const starter = readFileSync(join(projectRoot, "assignments/critters/Lion.ts"), "utf8");
    writeFiles(cwd, { "critter.ts": provided, "Lion.ts": starter });
    expect(stderr).toMatch(/critter\.ts differs.*\nType errors.*\n.*'GOLD' does not exist/);
  });

  it("has no note on tries or examples, in check or when the folder is handed in", async () => {
    const { stdout } = await node([".gradebox/dist/cli.js", "check", "--only", "Bear", "--json"]);
    expect(JSON.parse(stdout).students[0].notes).toEqual([]);

    const course = scratchFolder();
    const grade = async () =>
      (await gradeboxJson(["grade", "critters", download, "--only", "Bear"], { cwd: course }))
        .students[0];
    expect((await grade()).notes.join()).toContain("Used tries/bold/Wolf.ts and not Wolf.ts");
    writeFiles(cwd, { "Wolf.ts": `${solution["Wolf.ts"]}// The best idea` });
    expect(await grade()).toMatchObject({ notes: [], score: 15 });
    expect(readFileSync(join(course, "gradebox-out/.gitignore"), "utf8")).toBe("*\n");
  });
});
