import { existsSync, mkdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { gradebox, gradeboxJson, projectRoot } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/folders.js";
import { graderWith, inside } from "../../support/stack-project.js";

// The provided game imports the student's player, so it matters which file that import leads to.
const GAME = 'import { move } from "./player.js";\nexport const play = () => move() + 1;\n';
const PLAYER = "export const move = () => 2;\n";
const TESTS = `import { equal } from "node:assert";
import { test } from "node:test";
import { move } from "./src/player.js";
import { play } from "./src/game.js";
test("move", () => equal(move(), 2));
test("play", () => equal(play(), 3));\n`;
const STARTER = { "src/game.js": GAME, "src/player.js": "export const move = () => 0;\n" };
const GRADER = graderWith('given: suite("game.test.js")', 'provided: ["src/game"],');
const COURSE = {
  ...inside("course/hw/starter", STARTER),
  ...inside("course/hw/solution", { "src/player.js": PLAYER, "game.test.js": TESTS }),
  ...inside("course/project", { ...STARTER, "src/player.js": PLAYER, "game.test.js": TESTS }),
  "course/project/package.json": '{ "type": "module" }',
  "course/hw/grader.ts": GRADER,
  "course/hw/wrong/given/stands/src/player.js": "export const move = () => 1;\n",
  "course/class/s1/src/player.js": PLAYER,
  "course/class/s1/main.js": 'import { play } from "./src/game.js";\nconsole.log(play());\n',
};

/** Moves a file or a folder far away, and leaves a link in its place. */
function linked(cwd, path) {
  const target = join(cwd, "far/away", `moved-${basename(path)}`);
  mkdirSync(dirname(target), { recursive: true });
  renameSync(join(cwd, path), target);
  symlinkSync(target, join(cwd, path));
  return cwd;
}

async function scoreOf(command, options) {
  const [{ score, maxScore }] = (await gradeboxJson(command.split(" "), options)).students;
  return `${score}/${maxScore}`;
}

describe.skipIf(process.platform === "win32")("a symbolic link", () => {
  it.each([
    "course",
    "course/hw",
    "course/hw/grader.ts",
    "course/hw/solution",
    "course/hw/solution/src",
    "course/hw/solution/src/player.js",
    "course/hw/starter",
    "course/hw/starter/src",
    "course/hw/starter/src/game.js",
  ])("at %s changes no score", async (path) => {
    const cwd = linked(scratchFolder(COURSE), path);
    expect(await scoreOf("grade course/hw course/class", { cwd })).toBe("2/2");
  });

  describe("on the way to the course and to the temporary folder", () => {
    const cwd = linked(linked(scratchFolder({ ...COURSE, "tmp/x": "" }), "course"), "tmp");
    const options = { cwd, env: { TMPDIR: join(cwd, "tmp") } };
    const run = (command) => gradebox(command.split(" "), options);

    it("changes nothing for check, run and verify", async () => {
      expect(await scoreOf("check course/hw course/class/s1", options)).toBe("2/2");
      const ran = await run("run --assignment course/hw course/class/s1/main.js");
      expect(ran).toMatchObject({ code: 0, stdout: "3\n" });
      const verified = await run("verify course/hw --seeds 1 --no-mutants");
      expect(verified.code, verified.stdout).toBe(0);
    });

    it("changes nothing in a kit", async () => {
      const packs = [];
      for (const way of ["course", "far/away/moved-course"]) {
        const out = `out-${packs.length}`;
        expect((await run(`export ${way}/hw --format kit --seed 1 --out ${out}`)).code).toBe(0);
        packs.push(readFileSync(join(cwd, out, "kit/.gradebox/dist/assignments/hw.json"), "utf8"));
      }
      expect(packs[0]).toBe(packs[1]);
    });

    it("changes nothing for new --from", async () => {
      const made = await run("new course/made --from course/project --starter course/hw/starter");
      expect(made.code, made.stderr).toBe(0);
      expect(await scoreOf("grade course/made course/class", options)).toBe("2/2");
    });
  });

  it("to a project's folder is followed by new --from, unless it leads in a circle", async () => {
    const cwd = linked(scratchFolder(COURSE), "course/project/src");
    symlinkSync(join(cwd, "course"), join(cwd, "course/project/up"));
    symlinkSync(join(cwd, "course/project"), join(cwd, "course/project/src/back"));
    symlinkSync("nowhere", join(cwd, "course/project/broken"));
    const command = "new made --from course/project --starter course/hw/starter";
    expect(await gradebox(command.split(" "), { cwd })).toMatchObject({ code: 0 });
    expect(await scoreOf("grade made course/class", { cwd })).toBe("2/2");
  });

  it("to a wrong solution is followed by verify", async () => {
    const cwd = linked(scratchFolder(COURSE), "course/hw/wrong/given/stands");
    const command = "verify course/hw --seeds 1 --no-mutants".split(" ");
    expect((await gradeboxJson(command, { cwd })).wrongSolutions).toMatchObject([
      { name: "wrong/given/stands", score: 0 },
    ]);
  });

  it.each(["course", "course/hw/solution", "course/hw/solution/src/player.js"])(
    "at %s lets no solution into a kit",
    async (path) => {
      const cwd = linked(scratchFolder(COURSE), path);
      const leak = 'import { move } from "./solution/src/player.js";\nmove();\n';
      writeFiles(cwd, { "course/hw/grader.ts": leak + GRADER });
      expect(await gradebox(["init", "course/hw", "kit"], { cwd })).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("imports solution/src/player.js, which would put it in"),
      });
      expect(existsSync(join(cwd, "kit"))).toBe(false);
    },
  );

  it("to a built-in grader leads to that assignment, with its starter", async () => {
    const cwd = scratchFolder();
    symlinkSync(join(projectRoot, "graders"), join(cwd, "graders"));
    const command = "check graders/2048 graders/2048/solution --only moveAndMergeEqual";
    expect(await scoreOf(command, { cwd })).toMatch(/^([1-9]\d*)\/\1$/);
  });
});
