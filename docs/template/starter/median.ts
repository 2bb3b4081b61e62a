/** The middle value of `numbers`. Throws a RangeError if there are none. */
export function median(numbers: number[]): number {
  throw new Error("median is not written yet");
}
