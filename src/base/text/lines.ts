/** A file's lines as an editor numbers them. */
export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}
