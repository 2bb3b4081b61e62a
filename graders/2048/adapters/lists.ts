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

export function sharingWithoutNulls(
  moveAndMergeEqual: (values: unknown[], merge: Merge) => unknown,
): (values: unknown[], merge: Merge) => unknown {
  return sharingObjects(withoutNulls(moveAndMergeEqual));
}

/** Gives it no nulls, which changes no right result, and overlooks any that it pads with. */
export function withoutNulls(
  moveAndMergeEqual: (values: unknown[], merge: Merge) => unknown,
): (values: unknown[], merge: Merge) => unknown {
  return (values, merge) => {
    const present = values.filter((value) => value !== null);
    const result = moveAndMergeEqual(present, merge);
    if (!Array.isArray(result)) return result;
    return result.slice(0, result.findLastIndex((value) => value !== null) + 1);
  };
}
