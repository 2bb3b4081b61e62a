// concat takes apart a value that is an array.
export function moveAndMergeEqual<T>(values: readonly (T | null)[], merge: (value: T) => T): T[] {
  const tiles = values.filter((value) => value !== null);
  let result: T[] = [];
  for (let at = 0; at < tiles.length; at++) {
    if (tiles[at] === tiles[at + 1]) result.push(merge(tiles[at++]));
    else result = result.concat(tiles[at]);
  }
  return result;
}
