/** Where a rising function crosses 0, between `low` and `high`. */
export function bisect(rising: (x: number) => number, low: number, high: number): number {
  while (high - low > 1e-4) {
    const middle = (low + high) / 2;
    if (rising(middle) < 0) low = middle;
    else high = middle;
  }
  return low;
}
