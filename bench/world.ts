// Moves per second of CPU time, which counts the compiler's threads too and so stands for one core.
import { herd, type CritterClass } from "../graders/critters/adapters/herd.js";
import { Wolf as Sentry } from "../graders/critters/players/sentry/Wolf.js";
import { Wolf as Trickster } from "../graders/critters/players/trickster/Wolf.js";
import { NOBODY } from "../graders/critters/world/board.js";
import type { Birth } from "../graders/critters/world/protocol.js";
import { standardSetup } from "../graders/critters/world/setup.js";
import { playGame, World } from "../graders/critters/world/world.js";
import { loadAssignment } from "../src/grading/load-assignment.js";
import { LoadedAssignment } from "../src/grading/submission/loaded-assignment.js";
import { word, seededRandom } from "../src/index.js";
import type { GuestContext } from "../src/sandbox/host/guest-context.js";
import { StudentIsolate } from "../src/sandbox/host/student-isolate.js";
import type { Entrant } from "../src/sandbox/host/types.js";
import type { Figure } from "./measure.js";

const WARM_UP_LAPS = 3;
const LAPS = 15;

/** The same world, adapter and channel, with nothing batched and nothing spent on batching. */
class OneCallPerMove extends World {
  protected override takeTurns(order: Int32Array, total: number): void {
    const { cell, species } = this.board;
    for (let index = 0; index < total; index++) {
      const critter = order[index]!;
      if (cell[critter] === NOBODY) continue;
      const owner = this.herds[species[critter]!];
      owner?.enqueue(critter, cell[critter]!);
      owner?.askMoves();
      this.takeTurn(critter);
    }
  }
}

/** Gives every load a context of its own, in which V8 has optimised nothing yet. */
class NeverReusing extends StudentIsolate {
  override giveBack(context: GuestContext): void {
    context.release();
  }
}

/** Runs the adapter and the class in this very process. */
function unsandboxed(Species: CritterClass): Entrant {
  const connect = (length: number, width: number, height: number, births: Birth[]): object => {
    const memory = new Int32Array(length);
    return { memory, ask: herd(Species, { word, seededRandom })(memory, width, height, births) };
  };
  return { open: () => ({ connect, close: () => undefined }) } as unknown as Entrant;
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Plays the ways in turn, game by game, so that all meet the same machine. */
function movesPerSecond(ways: [world: typeof World, pairs: Entrant[][]][], laps: number): number[] {
  const totals = ways.map(() => ({ moves: 0, seconds: 0 }));
  for (let lap = 0; lap < WARM_UP_LAPS + laps; lap++) {
    ways.forEach(([Way, pairs], index) => {
      const started = cpuSeconds();
      const games = pairs.map((seats) => playGame(new Way(standardSetup(lap, seats))));
      if (lap < WARM_UP_LAPS) return;
      totals[index]!.seconds += cpuSeconds() - started;
      for (const { moves } of games) totals[index]!.moves += moves;
    });
  }
  return totals.map(({ moves, seconds }) => moves / seconds);
}

const millions = (rate: number): string => `${(rate / 1e6).toFixed(2)} M moves/s`;

export async function benchWorld(): Promise<Figure[]> {
  const pack = await loadAssignment("critters");
  const [reusing, renewing] = [
    new LoadedAssignment(pack),
    new LoadedAssignment(pack, NeverReusing),
  ];
  // Both packs live to the end in these games, so there are about 43,000 wolves' moves in each.
  async function fullPacks(assignment: LoadedAssignment): Promise<Entrant[][]> {
    const sides = [await assignment.enterPlayers(), await assignment.enterPlayers()];
    return ["sentry", "trickster"].map((name) => sides.map((side) => side.get(name)!));
  }
  const direct = [Sentry, Trickster].map((Wolf) => [unsandboxed(Wolf), unsandboxed(Wolf)]);
  const inNewContexts = await fullPacks(renewing);
  const [game = 0, batched = 0, single = 0] = movesPerSecond(
    [
      [World, await fullPacks(reusing)],
      [World, inNewContexts],
      [OneCallPerMove, inNewContexts],
    ],
    LAPS,
  );
  const [bare = 0] = movesPerSecond([[World, direct]], 4 * LAPS);
  for (const assignment of [reusing, renewing]) assignment.clear();
  const against = (name: string, rate: number): Figure => ({
    name: `A game, against ${name}`,
    value: game / rate,
    unit: "×",
    detail: `${millions(game)} and ${millions(rate)}`,
  });
  return [
    { ...against("one call a move in new contexts", single), atLeast: 4 },
    against("batched calls in new contexts", batched),
    against("no sandbox", bare),
  ];
}
