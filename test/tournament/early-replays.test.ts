import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tournament } from "../../src/cli/api.js";
import { EarlyReplays } from "../../src/tournament/early-replays.js";
import { projectRoot } from "../support/cli.js";
import { scratchFolder } from "../support/folders.js";

const THROWERS = {
  critters: {
    "thrower/Wolf.ts": `export class Wolf {
      moves = 0;
      getMove() { if (++this.moves > 30) throw new Error("late"); return 0; }
      fight() { return 0; }
      toString() { return "W"; }
    }`,
  },
  battleship: { "thrower/Player.ts": "export class Player { placeShips() { throw 1; } }" },
};

it.each(["critters", "battleship"])(
  "records %s as it is ranked, with the replays and standings that playing again gives",
  async (assignment) => {
    const source = scratchFolder(THROWERS[assignment]);
    const solution = join(projectRoot, "graders", assignment, "solution");
    cpSync(solution, join(source, "right"), { recursive: true });
    const hold = async (out, options) => {
      let playedAgain = 0;
      const result = await tournament({
        ...{ assignment, source, out, games: 2, seed: 1, jobs: 1, landmarks: true, ...options },
        onRecording: () => playedAgain++,
      });
      return { result, playedAgain };
    };
    const [early, late] = [scratchFolder(), scratchFolder()];
    const { result, playedAgain } = await hold(early, { allReplays: true });
    expect([playedAgain, result.forfeits.length]).toEqual([0, 2]);

    expect((await hold(late, { replays: false })).result).toEqual(result);
    expect((await hold(late, { allReplays: true })).playedAgain).toBe(result.games);
    // A replay's name is a hash of its content.
    const replaysIn = (out) => readdirSync(join(out, "public/replays"));
    expect(replaysIn(early)).toEqual(replaysIn(late));

    rmSync(join(early, "public"), { recursive: true });
    expect((await hold(early, { allReplays: true })).playedAgain).toBe(result.games);
  },
);

it("keeps no more once its room is used up", () => {
  const replays = new EarlyReplays();
  const packed = "x".repeat(25_000_000);
  for (const seed of [1, 2, 3]) replays.keep(seed, packed);
  expect([1, 2, 3].map((seed) => replays.find(seed) !== undefined)).toEqual([true, true, false]);
  expect(replays.hasRoom).toBe(false);
});
