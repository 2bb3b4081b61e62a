/** Adds points without floating-point dust: ten times 0.1 is exactly 1. */
export function sumPoints(points: readonly number[]): number {
  const sum = points.reduce((total, value) => total + value, 0);
  // Three parts of 3.33333333333, each a sum already, must come to 10.
  const round = Number(sum.toFixed(4));
  return round !== 0 && Math.abs(sum - round) < 1e-8 ? round : Number(sum.toPrecision(12));
}

/** Two decimals at most, and a score short of `maximum` never rounds up to it. */
export function formatPoints(points: number, maximum = Infinity): string {
  const rounded = Number(points.toFixed(2));
  const looksFull = points < maximum && rounded >= Number(maximum.toFixed(2));
  return String(looksFull ? Math.max(0, Number((rounded - 0.01).toFixed(2))) : rounded);
}
