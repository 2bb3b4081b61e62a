import type { BookEntry } from "../book-types.js";
import type { Attention } from "../types.js";

/** A line for each student of whom `describe` has something to say, if only an empty text. */
export function about(
  title: string,
  among: readonly BookEntry[],
  describe: (entry: BookEntry) => string | false,
): Attention {
  const items: Attention["items"] = [];
  for (const entry of among) {
    const text = describe(entry);
    if (text !== false) items.push({ id: entry.student.id, text });
  }
  return { title, items };
}

export function general(title: string, texts: string[]): Attention {
  return { title, items: texts.map((text) => ({ text })) };
}
