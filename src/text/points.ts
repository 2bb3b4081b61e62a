/** Adds points without floating-point dust: ten times 0.1 is exactly 1. */
export function sumPoints(points: readonly number[]): number {
  return Number(points.reduce((sum, value) => sum + value, 0).toPrecision(12));
}

/** Two decimals at most, and a score short of `maximum` never rounds up to it. */
export function formatPoints(points: number, maximum = Infinity): string {
  const rounded = Number(points.toFixed(2));
  const looksFull = points < maximum && rounded >= Number(maximum.toFixed(2));
  return String(looksFull ? Math.max(0, Number((rounded - 0.01).toFixed(2))) : rounded);
}
