export function moveAndMergeEqual<T>(values: readonly (T | null)[], merge: (value: T) => T): T[] {
  const merged: T[] = [];
  // The last value, for as long as it may still find a partner.
  let single: T | null = null;
  for (const value of values) {
    if (value === null) continue;
    if (JSON.stringify(value) === JSON.stringify(single)) {
      merged.pop();
      merged.push(merge(value));
      single = null;
    } else {
      merged.push(value);
      single = value;
    }
  }
  return merged;
}
