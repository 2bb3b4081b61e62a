// Recursion, with no loop and no assignment.
export const moveAndMergeEqual = <T>(
  values: readonly (T | null)[],
  merge: (value: T) => T,
): T[] => {
  const [first, ...rest] = values.filter((value): value is T => value !== null);
  if (first === undefined) return [];
  return first === rest[0]
    ? [merge(first), ...moveAndMergeEqual(rest.slice(1), merge)]
    : [first, ...moveAndMergeEqual(rest, merge)];
};
