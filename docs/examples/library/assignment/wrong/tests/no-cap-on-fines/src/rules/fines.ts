const CENTS_A_DAY = 25;
const MOST_CENTS = Infinity;

/** The fine in cents for a book that was due on one day, and came back on another. */
export function fine(due: number, returned: number): number {
  const daysLate = Math.max(returned - due, 0);
  return Math.min(daysLate * CENTS_A_DAY, MOST_CENTS);
}
