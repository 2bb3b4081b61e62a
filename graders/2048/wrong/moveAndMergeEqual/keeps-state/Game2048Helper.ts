// Whether the last value was merged is remembered into the next call.
let justMerged = false;

export function moveAndMergeEqual<T>(values: readonly (T | null)[], merge: (value: T) => T): T[] {
  const tiles = values.filter((value) => value !== null);
  const result: T[] = [];
  tiles.forEach((tile, at) => {
    if (justMerged) justMerged = false;
    else if (tile === tiles[at + 1]) {
      result.push(merge(tile));
      justMerged = true;
    } else result.push(tile);
  });
  justMerged = result.length < tiles.length;
  return result;
}
