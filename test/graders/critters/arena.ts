import { afterAll } from "vitest";
import { loadAssignment } from "../../../src/grading/load-assignment.js";
import { createPool } from "../../../src/grading/workers/pool.js";

export const THOROUGH = process.env.GRADEBOX_THOROUGH === "1";
export const pack = await loadAssignment("critters");
export const pool = createPool(pack, { jobs: 1 });
afterAll(() => pool.close());

export const player = (name) => pack.players.find((each) => each.name === name).sources;

/** The text of a Wolf.ts that sits still, except for the members given. */
export function wolfText(members = "") {
  return `import { Color, NORTH, EAST, SOUTH, WEST, CENTER, ROCK, PAPER, SCISSORS } from "./critter";
    class Sitter {
      fight() { return ROCK; }
      getColor() { return Color.GRAY; }
      getMove() { return CENTER; }
      toString() { return "W"; }
    }
    export class Wolf extends Sitter { ${members} }`;
}

export function wolf(members) {
  return { files: { "Wolf.ts": wolfText(members) }, entries: { Wolf: "Wolf.ts" }, problems: {} };
}

export function match(seats, seed, record = false) {
  return pool.run({ kind: "match", seats, seed, record });
}
