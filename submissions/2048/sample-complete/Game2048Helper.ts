// Recursion, with no loop and no assignment.
export const moveAndMergeEqual = <T>(
  values: readonly (T | null)[],
  merge: (value: T) => T,
): T[] => {
  const tiles = values.filter((value): value is T => value !== null);
  if (tiles.length < 2) return tiles;
  const [first, ...rest] = tiles as [T, ...T[]];
  return first === rest[0]
    ? [merge(first), ...moveAndMergeEqual(rest.slice(1), merge)]
    : [first, ...moveAndMergeEqual(rest, merge)];
};
