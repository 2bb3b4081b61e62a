type Merge = (value: unknown) => unknown;

/** Copying into the sandbox loses which values were one object, so this makes them one again. */
export function sharingObjects(
  moveAndMergeEqual: (values: unknown[], merge: Merge) => unknown,
): (values: unknown[], merge: Merge) => unknown {
  return (values, merge) => {
    const texts = values.map((value) => JSON.stringify(value));
    const shared = texts.map((text) => values[texts.indexOf(text)]);
    return moveAndMergeEqual(shared, merge);
  };
}

export function sharingWithoutPadding(
  moveAndMergeEqual: (values: unknown[], merge: Merge) => unknown,
): (values: unknown[], merge: Merge) => unknown {
  return sharingObjects(withoutPadding(moveAndMergeEqual));
}

export function withoutPadding(
  moveAndMergeEqual: (values: unknown[], merge: Merge) => unknown,
): (values: unknown[], merge: Merge) => unknown {
  return (values, merge) => {
    const result = moveAndMergeEqual(values, merge);
    if (!Array.isArray(result)) return result;
    return result.slice(0, result.findLastIndex((value) => value !== null) + 1);
  };
}
