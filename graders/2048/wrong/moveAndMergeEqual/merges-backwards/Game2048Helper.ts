// A merged value merges again with the one before it.
export function moveAndMergeEqual<T>(values: readonly (T | null)[], merge: (value: T) => T): T[] {
  const tiles = values.filter((value) => value !== null);
  const result: T[] = [];
  for (let at = 0; at < tiles.length; at++) {
    if (tiles[at] === tiles[at + 1]) {
      const merged = merge(tiles[at++]);
      result.push(result.at(-1) === merged ? merge(result.pop()) : merged);
    } else result.push(tiles[at]);
  }
  return result;
}
