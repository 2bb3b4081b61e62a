import type { ChartSeries, Replay } from "gradebox";
import { NOBODY } from "./board.js";
import { SEAT_COLORS, type Film, type Track } from "./film.js";
import { RunWriter } from "./runs.js";
import type { World } from "./world.js";

const LINE_COLORS = { Stone: "#8d939c", Bear: "#a5794a", Lion: "#cdb41c", Tiger: "#3fae62" };
const MAX_CHART_POINTS = 1001;

/** Films a game. It only reads the board, so no critter can tell that it is there. */
export class Recorder {
  readonly #world: World;
  readonly #starts: Int32Array;
  readonly #writers: [moves: RunWriter, shown: RunWriter, colors: RunWriter][];
  readonly #headCounts: number[][] = [];

  constructor(world: World) {
    this.#world = world;
    this.#starts = world.board.cell.slice();
    this.#writers = Array.from(this.#starts, () => [
      new RunWriter(),
      new RunWriter(),
      new RunWriter(),
    ]);
  }

  readonly takeFrame = (): void => {
    const { cell, move, character, color } = this.#world.board;
    this.#writers.forEach(([moves, shown, colors], critter) => {
      if (cell[critter] === NOBODY) return;
      moves.add(move[critter]!);
      shown.add(character[critter]!);
      colors.add(color[critter]!);
    });
    this.#headCounts.push([...this.#world.alive]);
  };

  replay(): Replay<Film> {
    const { setup, board } = this.#world;
    // A fault may have stopped the game before its first frame, or in the middle of a round.
    if (this.#headCounts.length === 0) this.takeFrame();
    const round = this.#headCounts.length - 1;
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
      tracks: this.#writers.map(([moves, shown, colors], critter): Track => [
        board.species[critter]!,
        this.#starts[critter]!,
        String(moves),
        String(shown),
        String(colors),
      ]),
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
      values: frames.map((frame) => this.#headCounts[frame]![index]!),
    }));
    return { frames: round + 1, chart: { title: "Critters alive", series }, data };
  }
}
