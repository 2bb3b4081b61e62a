// Takes the lower of two middle numbers.
export function median(numbers: number[]): number {
  if (numbers.length === 0) throw new RangeError();
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return sorted[Math.floor(middle)];
}
