// Values with a null between them do not merge.
export function moveAndMergeEqual<T>(values: readonly (T | null)[], merge: (value: T) => T): T[] {
  const tiles = values;
  const result: T[] = [];
  for (let at = 0; at < tiles.length; at++) {
    if (tiles[at] === null) continue;
    if (tiles[at] === tiles[at + 1]) result.push(merge(tiles[at++]));
    else result.push(tiles[at]);
  }
  return result;
}
