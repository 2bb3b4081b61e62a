import type { ChartSeries, Replay } from "gradebox";
import { NOBODY } from "./board.js";
import { SEAT_COLORS, type Film, type Track } from "./film.js";
import { writeRuns } from "./runs.js";
import type { World } from "./world.js";

const LINE_COLORS = { Stone: "#8d939c", Bear: "#a5794a", Lion: "#cdb41c", Tiger: "#3fae62" };
const MAX_CHART_POINTS = 1001;

/** How a critter looks from a frame on. */
interface Looks {
  frame: number;
  character: number;
  color: number;
}

/** Films a game. It only reads the board, so no critter can tell that it is there. */
export class Recorder {
  readonly #world: World;
  readonly #starts: Int32Array;
  /** The frames of a whole game. */
  readonly #stride: number;
  /** Room for each critter's move in every frame, one critter after another. */
  readonly #moves: Uint8Array;
  /** By critter: the frames that it was alive in, and its looks in the last of them. */
  readonly #lived: Int32Array;
  readonly #characters: Int32Array;
  readonly #colors: Int32Array;
  readonly #changes: Looks[][];
  /** By species, laid out like the moves. */
  readonly #headCounts: Uint8Array;
  #frames = 0;

  constructor(world: World) {
    const { cell, critters } = world.board;
    this.#world = world;
    this.#starts = cell.slice();
    this.#stride = world.setup.rounds + 1;
    this.#moves = new Uint8Array(critters * this.#stride);
    this.#headCounts = new Uint8Array(world.alive.length * this.#stride);
    this.#lived = new Int32Array(critters);
    this.#characters = new Int32Array(critters).fill(-1);
    this.#colors = new Int32Array(critters);
    this.#changes = Array.from(cell, () => []);
  }

  takeFrame(): void {
    const { board, alive } = this.#world;
    const { cell, move, character, color, critters } = board;
    const [moves, lived] = [this.#moves, this.#lived];
    const [characters, colors] = [this.#characters, this.#colors];
    const frame = this.#frames++;
    const stride = this.#stride;
    for (let species = 0; species < alive.length; species++)
      this.#headCounts[species * stride + frame] = alive[species]!;
    for (let critter = 0, at = frame; critter < critters; critter++, at += stride) {
      if (cell[critter] === NOBODY) continue;
      moves[at] = move[critter]!;
      lived[critter] = frame + 1;
      if (character[critter] === characters[critter] && color[critter] === colors[critter])
        continue;
      characters[critter] = character[critter]!;
      colors[critter] = color[critter]!;
      this.#changes[critter]!.push({
        frame,
        character: character[critter]!,
        color: color[critter]!,
      });
    }
  }

  replay(): Replay<Film> {
    const { setup, board } = this.#world;
    // A fault may have stopped the game before its first frame, or in the middle of a round.
    if (this.#frames === 0) this.takeFrame();
    const round = this.#frames - 1;
    const fights = this.#world.fights.filter((fight) => fight.round <= round);
    let seats = 0;
    const species = setup.species.map(({ kind }) =>
      kind === "Wolf" ? { name: kind, seat: seats++ as 0 | 1 } : { name: kind },
    );
    const data: Film = {
      width: setup.width,
      height: setup.height,
      rounds: round,
      ...(round < setup.rounds && { planned: setup.rounds }),
      species,
      tracks: this.#changes.map((_, critter) => this.#trackOf(critter)),
      ...(board.clusters.length > 0 && { clusters: board.clusters }),
      fights: fights.map(({ round, cell, winner, loser, attacks }) => [
        round,
        cell,
        board.species[winner]!,
        board.species[loser]!,
        winner,
        loser,
        ...attacks,
      ]),
    };
    const points = Math.min(round + 1, MAX_CHART_POINTS);
    const frames = Array.from({ length: points }, (_, point) =>
      Math.round((point * round) / Math.max(1, points - 1)),
    );
    const series = species.map(({ name, seat }, index): ChartSeries => ({
      label: seat === undefined ? name : { seat },
      color: name === "Wolf" ? SEAT_COLORS[seat!]! : LINE_COLORS[name],
      values: frames.map((frame) => this.#headCounts[index * this.#stride + frame]!),
    }));
    return { frames: round + 1, chart: { title: "Critters alive", series }, data };
  }

  #trackOf(critter: number): Track {
    const { board } = this.#world;
    const [changes, lived] = [this.#changes[critter]!, this.#lived[critter]!];
    const first = critter * this.#stride;
    const lengths = changes.map(({ frame }, at) => (changes[at + 1]?.frame ?? lived) - frame);
    return [
      board.species[critter]!,
      this.#starts[critter]!,
      writeRuns(this.#moves.subarray(first, first + lived)),
      writeRuns(
        changes.map(({ character }) => character),
        lengths,
      ),
      writeRuns(
        changes.map(({ color }) => color),
        lengths,
      ),
    ];
  }
}
