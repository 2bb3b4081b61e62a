// What the compiler puts into loops, and the sandbox relies on.

/** The function that each loop calls at every turn. */
export const LOOP = "$gb$loop";
/** The turns without anything opaque after which a loop first shows its variables. */
export const TURNS_BEFORE_LOOK = 1_024;

/** Says what the values are that a loop shows. */
export interface LookPlan {
  offset: number;
  /** The first so many decide the loop's course. */
  deciding: number;
  /** The next so many do not, and hold objects that the loop changes. */
  filled: number;
  /** The index of a counter that moves away from its bound, and whether it goes up (1) or down (-1). */
  runaway?: { at: number; step: number };
  /** The indexes of the values that a failure names. A variable of the turn's own has -1. */
  named: number[];
  /** The names of the globals and methods that the loop calls. */
  called: string[];
  /** The file has a `catch`, so an error from a text that gets too long may be the loop's way out. */
  mayCatch: boolean;
}

/** Marks a piece of ours in a function's text, so that it can be left out when that text is read. */
export const asInserted = (code: string): string => `/*<gb*/${code}/*gb>*/`;
export const INSERTED = /\/\*<gb\*\/.*?\/\*gb>\*\//g;
