// Only the first and second, the third and fourth, and so on, can merge.
export function moveAndMergeEqual<T>(values: readonly (T | null)[], merge: (value: T) => T): T[] {
  const tiles = values.filter((value) => value !== null);
  const result: T[] = [];
  for (let at = 0; at < tiles.length; at++) {
    if (at % 2 === 0 && tiles[at] === tiles[at + 1]) result.push(merge(tiles[at++]));
    else result.push(tiles[at]);
  }
  return result;
}
