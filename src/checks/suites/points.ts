import { formatPoints, sumPoints } from "../../base/text/points.js";
import type { TestPlace } from "./material.js";
import { isNamedBy } from "./names.js";

export interface Weights {
  /** Of the whole suite. */
  points?: number;
  /** Of a file, a group or a test, by its name. */
  pointsFor?: Record<string, number>;
}

/**
 * Each test's points. A figure is the total of all that it names, and what is left of it after
 * the narrower figures within it is shared equally. A test that no figure covers is worth 1.
 */
export function sharePoints(tests: TestPlace[], { points, pointsFor = {} }: Weights): number[] {
  const all = tests.map((_, index) => index);
  const figures = Object.entries(pointsFor).map(([name, total]) => {
    const members = all.filter((index) => isNamedBy(name, tests[index]!));
    if (members.length > 0) return { name: `"${name}"`, total, members };
    throw new Error(
      `"pointsFor" names "${name}", which is no file, group or test that counts. Write a name as in "${tests[0]!.titles.join(" > ")}".`,
    );
  });
  figures.sort((a, b) => a.members.length - b.members.length);
  if (points !== undefined) figures.push({ name: "The suite", total: points, members: all });

  const shares = new Map<number, number>();
  for (const { name, total, members } of figures) {
    const open = members.filter((index) => !shares.has(index));
    const given = sumPoints(members.map((index) => shares.get(index) ?? 0));
    if (given > total || (open.length === 0 && given !== sumPoints([total]))) {
      throw new Error(
        `${name} is worth ${formatPoints(total)}, but "pointsFor" gives ${formatPoints(given)} to the tests in it. Make the figures agree.`,
      );
    }
    for (const index of open) shares.set(index, (total - given) / open.length);
  }
  return all.map((index) => shares.get(index) ?? 1);
}
