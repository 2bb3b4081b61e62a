import type { Attention, BookEntry } from "./types.js";

/** A line for each student of whom `describe` has something to say, if only an empty text. */
export function about(
  title: string,
  among: readonly BookEntry[],
  describe: (entry: BookEntry) => string | false,
): Attention {
  const items = among.flatMap((entry) => {
    const text = describe(entry);
    return text === false ? [] : [{ id: entry.student.id, text }];
  });
  return { title, items };
}

export function general(title: string, texts: string[]): Attention {
  return { title, items: texts.map((text) => ({ text })) };
}
