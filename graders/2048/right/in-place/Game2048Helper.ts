// Edits a copy, and calls merge more often than it needs to.
export function moveAndMergeEqual<T>(values: readonly (T | null)[], merge: (value: T) => T): T[] {
  const list = [...values];
  while (list.includes(null)) list.splice(list.indexOf(null), 1);
  for (let at = 0; at + 1 < list.length; at++) {
    const merged = merge(list[at] as T);
    if (list[at] === list[at + 1]) list.splice(at, 2, merged);
  }
  return list as T[];
}
