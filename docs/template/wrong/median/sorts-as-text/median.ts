// Without a comparison, sorting puts 10 before 2.
export function median(numbers: number[]): number {
  if (numbers.length === 0) throw new RangeError();
  const sorted = numbers.toSorted();
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
