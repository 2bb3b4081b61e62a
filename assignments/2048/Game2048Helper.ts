/**
 * Drops the nulls, then replaces each pair of equal neighbours with `merge(value)`, working from
 * the front. A merged value does not merge again. `values` itself stays as it is.
 * Equal means `===`, and only null is a gap: 0 and undefined are values.
 *
 * With a merge that doubles:  [2, null, 2, 4] gives [4, 4],  and [2, 2, 2] gives [4, 2].
 */
export function moveAndMergeEqual<T>(values: readonly (T | null)[], merge: (value: T) => T): T[] {
  throw new Error("moveAndMergeEqual is not written yet");
}
