export function fine(due: number, returned: number): number {
  return Math.max(returned - due, 0) * 25;
}
