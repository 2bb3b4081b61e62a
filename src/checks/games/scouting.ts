// Adds up the facts of many games, and sets one player's beside those of others.
import type { Facts } from "./facts.js";

/** Means for a game. `peers` is absent where there is nobody to compare with. */
export interface ScoutingRow {
  label: string;
  own: number;
  peers?: number;
  /** It happens to this player far more than to the others. */
  standsOut?: true;
}

export interface Scouting {
  games: number;
  measures: ScoutingRow[];
  /** The most frequent first. */
  counts: { title: string; rows: ScoutingRow[] }[];
  maps: { title: string; own: number[][]; peers?: number[][] }[];
}

const MOST_ROWS = 8;
const THE_REST = "All others";
/** A count stands out when it is this many times the peers', and the excess is more than chance. */
const STANDS_OUT = { times: 1.5, deviations: 3 };

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

function entryOf<Value>(table: Map<string, Value>, key: string, fresh: Value): Value {
  return table.get(key) ?? table.set(key, fresh).get(key)!;
}

/** Takes one player's games, or a whole class's. Its size does not grow with their number. */
export class Scout {
  #games = 0;
  readonly #counts = new Map<string, Map<string, number>>();
  readonly #measures = new Map<string, { games: number; sum: number }>();
  readonly #maps = new Map<string, { games: number; sums: number[][] }>();

  constructor(games: Iterable<Facts> = []) {
    for (const facts of games) this.add(facts);
  }

  add({ counts = {}, measures = {}, maps = {} }: Facts): void {
    this.#games++;
    for (const [title, labels] of Object.entries(counts)) {
      const totals = entryOf(this.#counts, title, new Map<string, number>());
      for (const [label, count] of Object.entries(labels))
        totals.set(label, (totals.get(label) ?? 0) + count);
    }
    for (const [title, value] of Object.entries(measures)) {
      const total = entryOf(this.#measures, title, { games: 0, sum: 0 });
      total.games++;
      total.sum += value;
    }
    for (const [title, rows] of Object.entries(maps)) {
      const total = entryOf(this.#maps, title, { games: 0, sums: [] });
      total.games++;
      rows.forEach((row, y) => {
        const sums = (total.sums[y] ??= []);
        row.forEach((cell, x) => (sums[x] = (sums[x] ?? 0) + cell));
      });
    }
  }

  /** Undefined if it has seen no game. */
  report(others?: Scout): Scouting | undefined {
    if (this.#games === 0) return undefined;
    const peers = others && others.#games > 0 ? others : undefined;
    return {
      games: this.#games,
      measures: [...this.#measures.keys()].map((label) => {
        return { label, own: this.#measure(label)!, peers: peers && peers.#measure(label) };
      }),
      counts: [...this.#counts.keys()]
        .map((title) => ({ title, rows: this.#rows(title, peers) }))
        .filter(({ rows }) => rows.length > 0),
      maps: [...this.#maps.keys()].map((title) => {
        return { title, own: this.#map(title)!, peers: peers && peers.#map(title) };
      }),
    };
  }

  #measure(title: string): number | undefined {
    const total = this.#measures.get(title);
    return total && rounded(total.sum / total.games);
  }

  #map(title: string): number[][] | undefined {
    const total = this.#maps.get(title);
    return total?.sums.map((row) => row.map((sum) => rounded(sum / total.games)));
  }

  #mean(title: string, labels: readonly string[]): number {
    const totals = this.#counts.get(title);
    return labels.reduce((sum, label) => sum + (totals?.get(label) ?? 0), 0) / this.#games;
  }

  #rows(title: string, peers: Scout | undefined): ScoutingRow[] {
    const known = [this, peers].flatMap((scout) => [
      ...((scout && scout.#counts.get(title)) ?? []),
    ]);
    const ranked = [...new Set(known.filter(([, count]) => count !== 0).map(([label]) => label))]
      .map((label) => {
        return {
          label,
          own: this.#mean(title, [label]),
          peers: peers ? peers.#mean(title, [label]) : 0,
        };
      })
      .sort((a, b) => b.own - a.own || b.peers - a.peers || (a.label < b.label ? -1 : 1))
      .map(({ label }) => label);
    const row = (label: string, labels: string[]): ScoutingRow => {
      const [own, usual] = [this.#mean(title, labels), peers && peers.#mean(title, labels)];
      const standsOut = usual !== undefined && label !== THE_REST && this.#exceeds(own, usual);
      return {
        label,
        own: rounded(own),
        peers: usual && rounded(usual),
        ...(standsOut && { standsOut }),
      };
    };
    const shown = ranked.length > MOST_ROWS ? MOST_ROWS - 1 : MOST_ROWS;
    const rest = ranked.slice(shown);
    const rows = ranked.slice(0, shown).map((label) => row(label, [label]));
    return rest.length > 0 ? [...rows, row(THE_REST, rest)] : rows;
  }

  /** Counts vary by about their square root. */
  #exceeds(own: number, usual: number): boolean {
    const excess = (own - usual) * this.#games;
    const deviation = Math.sqrt(Math.max(1, usual * this.#games));
    return own >= STANDS_OUT.times * usual && excess >= STANDS_OUT.deviations * deviation;
  }
}
