/** The first group of each match. */
export function captures(pattern: RegExp, text: string): string[] {
  return Array.from(text.matchAll(pattern), (found) => found[1]!);
}
