import { isSystemKind, type Person } from "./person.js";

const MOST_WORDS = 12;
// Letters that have no accent to strip, and that people still spell plainly.
const PLAIN_LETTERS: Record<string, string> = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae" };

function wordsOf(name: string): string[] {
  const plain = name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[øłđıßæ]/g, (letter) => PLAIN_LETTERS[letter]!);
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).slice(0, MOST_WORDS);
}

/** "Doe, Jo" and "jo doe" are one name. */
export function nameKey(name: string): string {
  return wordsOf(name).sort().join(" ");
}

/** "Li, Na" and "Na Li" are in one order, and "Li Na" is in another. */
export function isSameOrder(one: string, other: string): boolean {
  const spoken = (name: string): string => wordsOf(name.split(",").reverse().join(" ")).join(" ");
  return spoken(one) === spoken(other);
}

/**
 * The keys to file a name under, and those to look it up by. Canvas runs a name's words together,
 * so "doejo" finds "Jo Doe" and is found by it. "An Nash" still does not find "Ann Ash".
 */
export function nameKeys(name: string): { filed: string[]; sought: string[] } {
  const words = wordsOf(name);
  if (words.length === 0) return { filed: [], sought: [] };
  const joined = words.map((_, at) => [...words.slice(at), ...words.slice(0, at)].join(""));
  const keys = (shape: string): string[] => [nameKey(name), ...joined.map((one) => shape + one)];
  const [own, other] = words.length === 1 ? ["1:", "n:"] : ["n:", "1:"];
  return { filed: keys(own), sought: keys(other) };
}

/** Whether two names have the same letters, however they are ordered and spaced. */
export function isSameName(one: string, other: string): boolean {
  const letters = (name: string): string => [...wordsOf(name).join("")].sort().join("");
  return letters(one) === letters(other);
}

/** Not so for a folder named by an id, nor for "Participant 30571". */
export function hasName({ name, ids }: Person): boolean {
  const standsIn = ids.some(
    ({ kind, value }) => name === value || (isSystemKind(kind) && name.endsWith(` ${value}`)),
  );
  return !standsIn && wordsOf(name).length > 0;
}

/** False only where both have a name, and neither is a fuller form of the other. */
export function namesAgree(one: Person, other: Person): boolean {
  if (!hasName(one) || !hasName(other)) return true;
  const holds = (whole: string[], part: string[]): boolean =>
    part.every((word) => (whole.length === 1 ? whole[0]! : whole).includes(word));
  const [ours, theirs] = [wordsOf(one.name), wordsOf(other.name)];
  return holds(ours, theirs) || holds(theirs, ours) || isSameName(one.name, other.name);
}

/** A team's name without what Moodle escapes or drops when it names a folder after it. */
export function teamKey(name: string): string {
  return name
    .normalize("NFC")
    .replace(/&?(amp|lt|gt|quot);|[&<>"`|':\\/*?_\s]/g, "")
    .toLowerCase();
}
