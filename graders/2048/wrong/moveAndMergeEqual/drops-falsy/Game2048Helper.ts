// 0, "" and false are taken for gaps.
export function moveAndMergeEqual<T>(values: readonly (T | null)[], merge: (value: T) => T): T[] {
  const tiles = values.filter(Boolean);
  const result: T[] = [];
  for (let at = 0; at < tiles.length; at++) {
    if (tiles[at] === tiles[at + 1]) result.push(merge(tiles[at++]));
    else result.push(tiles[at]);
  }
  return result;
}
