// Equal values merge although another lies between them.
export function moveAndMergeEqual<T>(values: readonly (T | null)[], merge: (value: T) => T): T[] {
  const tiles = values.filter((value) => value !== null);
  const result: T[] = [];
  for (let at = 0; at < tiles.length; at++) {
    const twin = tiles.indexOf(tiles[at], at + 1);
    if (twin >= 0) result.push(merge(tiles.splice(twin, 1)[0]));
    else result.push(tiles[at]);
  }
  return result;
}
