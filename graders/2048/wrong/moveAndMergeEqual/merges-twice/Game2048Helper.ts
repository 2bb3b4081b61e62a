// A merged value merges again with the next one.
export function moveAndMergeEqual<T>(values: readonly (T | null)[], merge: (value: T) => T): T[] {
  const result: T[] = [];
  for (const value of values) {
    if (value === null) continue;
    result.push(result.at(-1) === value ? merge(result.pop()) : value);
  }
  return result;
}
