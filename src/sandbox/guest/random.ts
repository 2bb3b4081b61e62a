import { createGenerator } from "../values/random.js";

/** One stream serves `Math.random` and `crypto`. */
export const { random, restart: seedRandom } = createGenerator();
