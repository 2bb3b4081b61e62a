export default function moveAndMergeEqual(values, merge) {
  const queue = values.filter((value) => value !== null);
  const result = [];
  while (queue.length) {
    const value = queue.shift();
    result.push(result.at(-1) === value ? merge(result.pop()) : value);
  }
  console.log("merged", values, "into", result);
  return result;
}

export function padded(list, length) {
  return Array.from({ length }, (_, at) => (at < list.length ? list[at] : null));
}
