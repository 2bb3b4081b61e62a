// It empties the given list.
export function moveAndMergeEqual<T>(values: readonly (T | null)[], merge: (value: T) => T): T[] {
  const tiles = (values as T[]).splice(0).filter((value) => value !== null);
  const result: T[] = [];
  for (let at = 0; at < tiles.length; at++) {
    if (tiles[at] === tiles[at + 1]) result.push(merge(tiles[at++]));
    else result.push(tiles[at]);
  }
  return result;
}
