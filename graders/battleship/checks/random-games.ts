import { deriveSeed, seededRandom, type GamesContext } from "gradebox";
import { Captain } from "../referee/captain.js";
import { Gunnery } from "../referee/gunnery.js";
import { randomFleet } from "../rules/board.js";
import { Ocean } from "../rules/ocean.js";

/** Games in one sandbox. A new one costs more than a game, as the player's code starts cold. */
export const RUN_LENGTH = 100;

/** The shots that it takes to sink each of an endless series of uniformly drawn fleets. */
export function* shotsPerGame(
  { student, seed }: GamesContext,
  fresh = false,
): Generator<number, never> {
  const random = seededRandom(deriveSeed(seed, "fleets"));
  // Games that share one lucky or unlucky load would make the mean look surer than it is.
  fresh ||= Captain.drawsAtLoad(student, deriveSeed(seed, "load"));
  for (let run = 0; ; run++) {
    const gunnery = new Gunnery(student, {
      seed: deriveSeed(seed, "guest", run),
      games: RUN_LENGTH,
      fresh,
    });
    for (let game = 0; game < RUN_LENGTH; game++) {
      const ocean = new Ocean(randomFleet(random));
      gunnery.sink(ocean);
      yield ocean.shots.length;
    }
    gunnery.close();
  }
}
