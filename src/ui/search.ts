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

/** A test of whether a text holds every word of the query, in any order. */
export function matcher(query: string): (text: string) => boolean {
  const words = fold(query).split(/\s+/).filter(Boolean);
  return (text) => {
    const plain = words.length > 0 ? fold(text) : "";
    return words.every((word) => plain.includes(word));
  };
}

/** Puts u2 before u10. */
export const naturalOrder: (a: string, b: string) => number = new Intl.Collator("en", {
  numeric: true,
}).compare;
