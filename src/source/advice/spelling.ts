import { editDistance } from "../../base/text/edit-distance.js";

const LONGEST_NAME = 40;

function fold(name: string): string {
  return name.toLowerCase().replaceAll("_", "");
}

/**
 * The one name that `written` is a slip for. Where two are as near, there is none.
 * With `orLonger`, a name that only starts with it will do if nothing is nearer.
 */
export function nearest(
  written: string,
  names: Iterable<string>,
  { orLonger = false } = {},
): string | undefined {
  if (written.length > LONGEST_NAME) return undefined;
  const slip = fold(written);
  const costOf = (name: string): number => {
    const meant = fold(name);
    // Most short words are one letter away from another.
    const length = Math.max(slip.length, meant.length);
    const allowed = length >= 8 && slip[0] === meant[0] ? 2 : length >= 4 ? 1 : 0;
    const cost =
      Math.abs(meant.length - slip.length) > allowed ? Infinity : editDistance(slip, meant);
    // A dropped letter is likelier than a stray one.
    if (cost <= allowed) return meant.length > slip.length ? cost - 0.5 : cost;
    return orLonger && slip.length >= 3 && meant.startsWith(slip) ? 3 : Infinity;
  };
  const [best, second] = [...new Set(names)]
    .filter((name) => name !== written)
    .map((name) => ({ name, cost: costOf(name) }))
    .filter(({ cost }) => cost < Infinity)
    .sort((a, b) => a.cost - b.cost);
  return best?.cost === second?.cost ? undefined : best?.name;
}

export function didYouMean(code: string): string {
  return `Did you mean \`${code}\`?`;
}
