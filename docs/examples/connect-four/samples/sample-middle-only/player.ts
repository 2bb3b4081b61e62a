// Forgets that a column fills up.
export function chooseColumn(): number {
  return 3;
}
