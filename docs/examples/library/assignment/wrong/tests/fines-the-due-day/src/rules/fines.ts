const CENTS_A_DAY = 25;
const MOST_CENTS = 500;

/** The fine in cents for a book that was due on one day, and came back on another. */
export function fine(due: number, returned: number): number {
  const daysLate = Math.max(returned - due + 1, 0);
  return Math.min(daysLate * CENTS_A_DAY, MOST_CENTS);
}
