import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { distPath } from "../../base/installation.js";
import type { Scouting } from "../../checks/games/scouting.js";
import { drawOrder } from "../../tournament/entrants.js";
import type { FeaturedGame } from "../../tournament/featured.js";
import { pickHighlights } from "../../tournament/highlights.js";
import type { Rating } from "../../tournament/ratings/rate.js";
import { ClassScouts } from "../../tournament/scouts.js";
import { standingsOf } from "../../tournament/standings.js";
import type { PlayedGame, Standing } from "../../tournament/types.js";
import { isWithdrawn, type Entry, type LadderGame } from "./entry.js";

/** The ladder as it stood at one moment. All lists but `games` and `standings` follow `entries`. */
export interface Table {
  entries: Entry[];
  games: (PlayedGame & LadderGame)[];
  standings: Standing[];
  ratings: Map<Entry, number>;
  scouting: (Scouting | undefined)[];
  highlights: FeaturedGame[][];
}

/** Ranks the entries that have played. */
export async function tableOf(field: readonly Entry[], seed: number): Promise<Table> {
  const entries = drawOrder(
    field.filter(({ games }) => games.size > 0),
    seed,
  );
  const indexes = new Map(entries.map(({ key }, index) => [key, index]));
  const games = [...new Set(entries.flatMap((entry) => [...entry.games]))]
    .sort((a, b) => a.number - b.number)
    .map((game) => {
      const seats = [indexes.get(game.keys[0])!, indexes.get(game.keys[1])!] as const;
      // A ladder keeps its replays, and so it keeps no game's seed.
      return { ...game, seats, seed: 0 };
    });
  const withdrawn = new Set([...entries.keys()].filter((index) => isWithdrawn(entries[index]!)));
  const ratings = await rateInThread(entries.length, games);
  // A standing takes over every field of its entrant.
  const entrants = entries.map(({ id, name, landmark, sources }) => {
    return { id, name, sources, ...(landmark && { landmark }) };
  });
  const standings = standingsOf(entrants, { games, withdrawn }, ratings);
  const scouts = new ClassScouts(entries);
  for (const { seats, facts } of games) scouts.add(seats, facts);
  return {
    ...{ entries, games, standings },
    ratings: new Map(entries.map((entry, index) => [entry, ratings[index]!.rating])),
    scouting: scouts.reports(),
    highlights: pickHighlights(entries, games, standings),
  };
}

async function rateInThread(size: number, games: readonly PlayedGame[]): Promise<Rating[]> {
  if (size === 0) return [];
  const rated = games.map(({ seats, winner, forfeit }) => ({ seats, winner, forfeit }));
  const thread = new Worker(distPath("site-ratings.js"), { workerData: [size, rated] });
  const [ratings] = await once(thread, "message");
  return ratings;
}
