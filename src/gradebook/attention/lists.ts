import type { BookEntry } from "../book-types.js";
import type { Attention } from "../types.js";

/** Lists students. `describe` gives a student's line, `true` for their name alone, or no line. */
export function about(
  title: string,
  among: readonly BookEntry[],
  describe: (entry: BookEntry) => string | boolean | undefined,
): Attention {
  const items = among.flatMap((entry) => {
    const text = describe(entry) ?? false;
    return text === false ? [] : { id: entry.student.id, text: text === true ? "" : text };
  });
  return { title, items };
}

/** Lists lines that are about no one student. */
export function general(title: string, texts: string[]): Attention {
  return { title, items: texts.map((text) => ({ text })) };
}
