import type { Scouting } from "./scouting.js";

/** The largest cell of a map and of its peers', so that both are drawn to one scale. */
export function peakOf({ own, peers = [] }: Scouting["maps"][number]): number {
  return [...own, ...peers].flat().reduce((most, cell) => Math.max(most, cell), 0);
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
