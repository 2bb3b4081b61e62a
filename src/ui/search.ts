const alike = new Intl.Collator("en", { sensitivity: "base" });
const PLAIN = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe", "ss"];
// Letters that the collator keeps apart from those that people type for them.
const folded = new Map(Object.entries({ ı: "i", þ: "th", ŧ: "t", ŋ: "n", ə: "e" }));

export const APOSTROPHE = /['‘’‛`´′ʹʻʼʾʿ＇]/g;

function plainLetter(letter: string): string {
  if (!folded.has(letter))
    folded.set(letter, PLAIN.find((plain) => alike.compare(plain, letter) === 0) ?? letter);
  return folded.get(letter)!;
}

/** Text without case, accents or apostrophes: Søren O’Brien is "soren obrien". */
export function fold(text: string): string {
  return text
    .replace(APOSTROPHE, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[\p{Pd},]/gu, " ")
    .replace(/(?![a-z])\p{Script=Latin}/gu, plainLetter);
}

function wordsOf(text: string): string[] {
  return fold(text).split(/\s+/).filter(Boolean);
}

/** A test of whether a text holds every word of the query, in any order. */
export function matcher(query: string): (text: string) => boolean {
  const words = wordsOf(query);
  return (text) => {
    const plain = words.length > 0 ? fold(text) : "";
    return words.every((word) => plain.includes(word));
  };
}

/**
 * The item that a query most likely means. A whole name or id comes first, then whole words, then
 * the beginnings of words. So "ann day" is Ann Day, and not Joanna Day or Mary Ann Day.
 */
export function bestMatch<Item>(
  query: string,
  items: readonly Item[],
  namesOf: (item: Item) => string[],
): Item | undefined {
  const asked = wordsOf(query);
  const sorted = (words: string[]): string => words.toSorted().join(" ");
  const tests: ((names: string[]) => boolean)[] = [
    (names) => names.includes(query.trim()),
    (names) => names.some((name) => wordsOf(name).join(" ") === asked.join(" ")),
    (names) => names.some((name) => sorted(wordsOf(name)) === sorted(asked)),
    (names) => asked.every((word) => names.flatMap(wordsOf).includes(word)),
    (names) => asked.every((word) => names.flatMap(wordsOf).some((own) => own.startsWith(word))),
  ];
  const best = tests.find((fits) => items.some((item) => fits(namesOf(item))));
  return items.find((item) => best?.(namesOf(item)) ?? true);
}

/** Puts u2 before u10. */
export const naturalOrder: (a: string, b: string) => number = new Intl.Collator("en", {
  numeric: true,
}).compare;
