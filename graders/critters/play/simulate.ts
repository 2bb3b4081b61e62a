import {
  command,
  deriveSeed,
  plural,
  Scout,
  scoutingText,
  StudentFault,
  UserError,
  type Contestant,
  type Facts,
  type Task,
} from "gradebox";
import { factsOf } from "../world/facts.js";
import { winnerOf } from "../world/winner.js";
import { playGame, World } from "../world/world.js";
import {
  addRival,
  chooseSpecies,
  ownWork,
  planOf,
  setupOf,
  WORLD_FLAGS,
  type Plan,
} from "./cast.js";
import { describeFault } from "./faults.js";

/** Enough that starting a task costs little, and few enough to keep every core busy. */
const GAMES_PER_TASK = 10;

interface Summary {
  seed: number;
  moves: number;
  alive: Record<string, number>;
  /** Fights won, against its own kind too. */
  kills: Record<string, number>;
  /** Where two packs of wolves play, the one that won. Null is a draw. */
  winner?: string | null;
}

interface Played {
  summary: Summary;
  /** For each pack of wolves. */
  facts: Facts[];
}

export const playHeadless: Task<{ plan: Plan; seeds: number[] }, Played[]> = (
  entrants,
  { plan, seeds },
) =>
  seeds.map((seed) => {
    const world = new World(setupOf({ ...plan, seed }, entrants));
    try {
      playGame(world);
    } catch (error) {
      if (!(error instanceof StudentFault)) throw error;
      const seat = entrants.findIndex((entrant) => entrant === error.entrant);
      const { label } = plan.roles.find(({ entrant }) => entrant === seat)!;
      throw new UserError(`${label} broke in the game with seed ${seed}. ${describeFault(error)}`);
    }
    const { moves, alive, fights, board } = world;
    const kills = plan.roles.map(() => 0);
    for (const { winner } of fights) kills[board.species[winner]!]!++;
    const byLabel = (values: number[]): Record<string, number> =>
      Object.fromEntries(plan.roles.map(({ label }, index) => [label, values[index]!]));
    const summary: Summary = { seed, moves, alive: byLabel(alive), kills: byLabel(kills) };
    const packs = plan.roles.filter(({ kind }) => kind === "Wolf");
    if (packs.length === 2) {
      const seat = winnerOf(world);
      summary.winner = seat === null ? null : packs[seat]!.label;
    }
    return {
      summary,
      facts: plan.roles.flatMap(({ kind }, pack) =>
        kind === "Wolf" ? [factsOf(world, pack)] : [],
      ),
    };
  });

function describe(games: Summary[], { roles, rounds, seed }: Plan): string {
  const rows = roles.map(({ label, count }) => {
    const alive = games.map((game) => game.alive[label]!).sort((a, b) => a - b);
    const kills = games.map((game) => game.kills[label]!);
    return [label, String(count), mean(alive), `${alive[0]} to ${alive.at(-1)}`, mean(kills)];
  });
  const labelWidth = Math.max("Species".length, ...roles.map(({ label }) => label.length));
  const lines = [
    `${plural(games.length, "game")} of ${plural(rounds, "round")}, from seed ${seed}. Survivors and kills are means.`,
    "",
    ...[["Species", "At start", "Survivors", "Range", "Kills"], ...rows].map(
      ([label, ...figures]) =>
        label!.padEnd(labelWidth) + figures.map((text) => text.padStart(12)).join(""),
    ),
  ];
  const [own, rival] = roles.filter(({ kind }) => kind === "Wolf").map(({ label }) => label);
  if (own !== undefined && rival !== undefined) {
    const count = (label: string | null): number =>
      games.filter(({ winner }) => winner === label).length;
    const record = `won ${count(own)}, lost ${count(rival)} and drew ${count(null)}`;
    lines.push("", `Against ${rival}, the Wolf ${record}.`);
  }
  return lines.join("\n");
}

function mean(values: number[]): string {
  return (values.reduce((sum, value) => sum + value) / values.length).toFixed(2);
}

export const simulate = command({
  description: "play games of the stock animals, with the Wolf in [dir] if one is given",
  flags: {
    games: { kind: "number", min: 1, max: 100_000, default: 100, description: "games to play" },
    ...WORLD_FLAGS,
  },
  async run(context) {
    const { flags, folder, seed } = context;
    const contestants: Contestant[] = [];
    let roles = chooseSpecies(flags.species, flags.count);
    const wolves = roles.find(({ kind }) => kind === "Wolf");
    if (wolves && folder !== undefined) {
      const own = await ownWork(context, folder);
      if (!own.files.includes("Wolf")) {
        throw new UserError(
          `"${folder}" has no Wolf.ts. Name the folder that has it, or none for the stock animals alone.`,
        );
      }
      wolves.entrant = contestants.push(own) - 1;
    } else if (wolves && flags.species !== undefined) {
      throw new UserError(`Name the folder with the Wolf, as in "gradebox simulate critters .".`);
    } else roles = roles.filter((role) => role !== wolves);
    await addRival(context, roles, contestants);

    const plan = planOf(context, roles);
    // The first game has the seed itself, so that any game can be repeated from its own seed.
    const seeds = Array.from({ length: flags.games }, (_, game) =>
      game === 0 ? seed : deriveSeed(seed, "game", game),
    );
    const inputs = Array.from({ length: Math.ceil(seeds.length / GAMES_PER_TASK) }, (_, task) => ({
      plan,
      seeds: seeds.slice(task * GAMES_PER_TASK, (task + 1) * GAMES_PER_TASK),
    }));
    const batches = await context.runEach(
      playHeadless,
      contestants,
      inputs,
      (input) => input.seeds.length,
    );
    const played = batches.flat();
    const games = played.map(({ summary }) => summary);
    const packs = roles.filter(({ kind }) => kind === "Wolf");
    const [own, rival] = packs.map((_, pack) => new Scout(played.map(({ facts }) => facts[pack]!)));
    const scouting = own?.report(rival);
    const report = scouting ? [scoutingText(scouting, packs[0]!.label, packs[1]?.label)] : [];
    return {
      json: { formatVersion: 1, seed, games, scouting },
      text: [describe(games, plan), ...report].join("\n\n"),
    };
  },
});
