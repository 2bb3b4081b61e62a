import type { Coordinate } from "../rules/board.js";

const STEPS: [keys: string[], step: Coordinate][] = [
  [["up", "w"], { row: -1, column: 0 }],
  [["down", "s"], { row: 1, column: 0 }],
  [["left", "a"], { row: 0, column: -1 }],
  [["right", "d"], { row: 0, column: 1 }],
];

export function stepFor(key: string): Coordinate | undefined {
  return STEPS.find(([keys]) => keys.includes(key))?.[1];
}

export const isConfirm = (key: string): boolean => key === "enter" || key === "space";
export const isBack = (key: string): boolean => key === "escape" || key === "q";

/** An index into a list of `length` after a key, which goes round at either end. */
export function indexAfter(key: string, index: number, length: number): number {
  return (index + (stepFor(key)?.row ?? 0) + length) % length;
}
