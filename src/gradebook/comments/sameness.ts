import type { CommentContent, Lines } from "./types.js";

/** Whether two comments differ in nothing but case, spacing and a closing full stop. */
export function hasSameWords(one: CommentContent, other: CommentContent): boolean {
  const words = ({ text }: CommentContent): string =>
    text.toLowerCase().replace(/\s+|[.!]\s*$/g, "");
  return words(one) === words(other);
}

/** Whether two places share a line, or are both the whole work. */
export function overlap(one: Lines | undefined, other: Lines | undefined): boolean {
  if (!one || !other) return one === other;
  return one.file === other.file && one.from <= other.to && other.from <= one.to;
}
