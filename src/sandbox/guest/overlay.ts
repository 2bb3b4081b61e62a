import type { Exports } from "./namespace.js";

/**
 * Gives `exports` our file's exports in the shape that the student's other files expect: with a
 * default export, and with the student's further exports. Their file runs only if one is used.
 */
export function overlay(
  exports: Exports,
  ours: Exports,
  loadTheirs: () => Exports,
  theirNames: string[],
): void {
  const names = Object.keys(ours);
  const offer = (name: string, get: () => unknown): unknown =>
    name in exports || Object.defineProperty(exports, name, { get, enumerable: true });

  function findDefault(): unknown {
    let theirs: Exports;
    try {
      theirs = loadTheirs();
    } catch {
      return names.length === 1 ? ours[names[0]!] : ours;
    }
    const given = (theirs.__esModule ? theirs.default : theirs) as Exports | undefined;
    if (names.some((name) => given?.[name] !== undefined)) return { ...given, ...ours };
    const meant =
      names.find((name) => theirs[name] === given) ?? names.find((name) => !(name in theirs));
    return meant === undefined ? given : ours[meant];
  }

  let fallback: unknown;
  Object.defineProperty(exports, "__esModule", { value: true });
  for (const name of names) offer(name, () => ours[name]);
  offer("default", () => (fallback ??= findDefault()));
  for (const name of theirNames) offer(name, () => loadTheirs()[name]);
}
