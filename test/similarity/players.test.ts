import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { builtInFolders } from "../../src/grading/assignment/locate.js";
import { packPlayer } from "../../src/grading/assignment/own-modules.js";
import { loadAssignment } from "../../src/grading/load-assignment.js";
import { readFolder } from "../../src/intake/folder.js";
import { playerFinder } from "../../src/similarity/players.js";
import { gradebox, projectRoot } from "../support/cli.js";
import { scratchFolder } from "../support/folders.js";
import { disguise, wolves } from "./wolves.js";

const read = (path) => readFileSync(join(projectRoot, path), "utf8");
const wolf = (text, helpers) => ({
  files: { "Wolf.ts": text, ...helpers },
  entries: { Wolf: "Wolf.ts" },
  problems: {},
});

describe.each(["critters", "battleship"])("%s", async (id) => {
  const pack = await loadAssignment(id);
  const find = playerFinder(pack.players, pack.starter);

  it("names each player as a kit carries it", async () => {
    const around = { folders: builtInFolders(id), wanted: pack.outline, packages: {} };
    for (const { name } of pack.players)
      expect(find((await packPlayer(name, around, true)).sources)?.player).toBe(name);
  });

  it("names no honest work", async () => {
    const folders = [`submissions/${id}`, `graders/${id}/right`].flatMap((folder) =>
      readdirSync(join(projectRoot, folder)).map((name) => join(projectRoot, folder, name)),
    );
    for (const folder of folders)
      expect(find((await readFolder(folder, pack.outline)).sources), folder).toBeUndefined();
  });
});

describe("a Wolf", async () => {
  const { players, starter } = await loadAssignment("critters");
  const find = playerFinder(players, starter);

  it.each(["rover", "sentry", "trickster"])(
    "is known for %s's source, renamed and edited",
    (name) => {
      const source = read(`graders/critters/players/${name}/Wolf.ts`);
      const edited = disguise(source, 1)
        .replace(/Color\.\w+/, "Color.RED")
        .replace("0.8", "0.75");
      const copy = wolf(edited, { "lore.ts": read("graders/critters/players/lore.ts") });
      expect(find(copy)?.player).toBe(name);
    },
  );

  it("is not listed for being simple", () => {
    const likeRover = `import { Color, NORTH, EAST, SOUTH, WEST, ROCK, PAPER, SCISSORS } from "./critter";
const WAYS = [NORTH, EAST, SOUTH, WEST], HANDS = [ROCK, PAPER, SCISSORS];
function pick(items) { return items[Math.floor(Math.random() * items.length)]; }
export class Wolf {
  fight(other) { if (other === "S") return PAPER; if (other === "B") return ROCK; if (other === "L") return SCISSORS; return pick(HANDS); }
  getColor() { return Color.GRAY; }
  getMove() { return pick(WAYS); }
  toString() { return "W"; }
}`;
    expect([likeRover, ...wolves].filter((text) => find(wolf(text)))).toEqual([]);
  });
});

it("has grade list a copy of an instructor's player, with its mark unchanged", async () => {
  const game = "docs/examples/connect-four";
  const player = (name) => read(`${game}/players/${name}/player.ts`).replace("../../starter", ".");
  const cwd = scratchFolder({
    "class/copier/player.ts": player("careful").replaceAll("urgent", "now"),
    "class/simple/player.ts": player("random"),
  });
  cpSync(join(projectRoot, game, "samples/sample-left"), join(cwd, "class/near"), {
    recursive: true,
  });
  const args = [
    "grade",
    join(projectRoot, game),
    "class",
    "--out",
    "out",
    "--only",
    "legal",
    "--json",
  ];
  // The second run reads stored results.
  for (const stored of [false, true]) {
    const { stdout, stderr } = await gradebox(args, { cwd });
    const { students } = JSON.parse(stdout);
    expect(students.map(({ copiedPlayer, score, notes }) => [copiedPlayer, score, notes])).toEqual([
      [{ player: "careful", share: 1 }, 3, []],
      [undefined, 3, []],
      [undefined, 3, []],
    ]);
    expect(stderr).toMatch(/own players.*\n {2}copier: It has 100% of the code of "careful"/);
    expect(stderr.includes("from stored results")).toBe(stored);
  }
  expect(readFileSync(join(cwd, "out/report.html"), "utf8")).toContain("It has 100% of the code");
});
