const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const LEFT_TO_RIGHT_MARK = "\u200e";

/**
 * A name that can stand in plain text. An Arabic or Hebrew name would otherwise reverse the numbers
 * and names beside it, so that 5–0 reads 0–5. Unicode's isolates would not get past `printable`.
 */
export function isolated(name: string): string {
  return RIGHT_TO_LEFT.test(name) ? LEFT_TO_RIGHT_MARK + name + LEFT_TO_RIGHT_MARK : name;
}
