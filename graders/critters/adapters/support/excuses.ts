import { Color, Critter } from "../../../../assignments/critters/critter.js";
import { isCodePoint } from "../../world/characters.js";
import type { Method } from "../../world/protocol.js";
import { sideOf } from "./senses.js";

/**
 * The methods whose faults have cost their points already. One that is "unheard" is still called, as
 * the others may rely on what it does. One that is "unasked" would never return.
 */
export type Excuses = Partial<Record<Method, "unheard" | "unasked">>;

/** Throwing is slow, so a method is given up on after this many throws. */
const MOST_THROWS = 10;

const MEND: Record<Method, (answer: unknown) => unknown> = {
  getMove: (move) => (sideOf(move) < 0 ? Critter.CENTER : move),
  fight: () => Critter.ROCK,
  getColor: () => Color.GRAY,
  toString: (text) => (isCodePoint(text) ? text : "W"),
};

/** The same wolf, except that its excused methods always give a legal answer. */
export function excused(wolf: Critter, excuses: Excuses): Critter {
  if (Object.keys(excuses).length === 0) return wolf;
  const methods = (Object.keys(MEND) as Method[]).map((method) => {
    const ask = (...args: unknown[]): unknown => Reflect.apply(wolf[method], wolf, args);
    if (!Object.hasOwn(excuses, method)) return [method, wolf[method] && ask];
    let throwsLeft = excuses[method] === "unasked" ? 0 : MOST_THROWS;
    const askKindly = (...args: unknown[]): unknown => {
      try {
        return MEND[method](throwsLeft > 0 ? ask(...args) : undefined);
      } catch {
        throwsLeft--;
        return MEND[method](undefined);
      }
    };
    return [method, askKindly];
  });
  return { ...Object.fromEntries(methods), constructor: wolf.constructor } as Critter;
}
