import { isolated } from "../../base/text/isolated.js";
import { plural } from "../../base/text/plural.js";
import type { Tone } from "../../ui/text.js";
import type { Standing } from "../types.js";

type Row = Omit<Standing, "id">;
type Record = Pick<Row, "wins" | "losses" | "draws">;

export function recordText({ wins, losses, draws }: Record): string {
  return `${wins}–${losses}–${draws}`;
}

export function rankRangeText({ rankRange }: Row): string {
  return [...new Set(rankRange ?? [])].join("–");
}

/** What sets an entrant apart in the standings, if anything does. */
export function remarkOn({
  landmark,
  withdrawn,
  forfeits,
}: Row): { text: string; tone: Tone } | undefined {
  if (withdrawn) return { text: "withdrawn", tone: "bad" };
  if (forfeits > 0) return { text: plural(forfeits, "forfeit"), tone: "warn" };
  return landmark && { text: "landmark", tone: "muted" };
}

/** A finished game's score, in the order given. A game may have a winner although it ends level. */
export function scoreText([own, other]: number[], hasWinner: boolean): string {
  return `${own}–${other}${hasWinner && own === other ? " on the tie-break" : ""}`;
}

/** How a game ended, as a sentence. Names and scores are by seat, and a text is a forfeit's reason. */
export function outcomeText(
  names: string[],
  winner: 0 | 1 | null,
  detail: [number, number] | string | null,
): string {
  const order = winner === 1 ? [1, 0] : [0, 1];
  const [first, second] = order.map((seat) => isolated(names[seat]!));
  if (typeof detail === "string") return `${second} forfeited to ${first}: ${detail}`;
  const scores = detail && order.map((seat) => detail[seat]!);
  const score = scores ? `, ${scoreText(scores, winner !== null)}` : "";
  return `${first} ${winner === null ? "drew with" : "beat"} ${second}${score}.`;
}

/** Who leads, and how sure that is. */
export function verdict(rows: readonly Row[]): string {
  const [leader, ...others] = rows.filter(({ landmark }) => !landmark);
  if (!leader || others.length === 0) return "";
  const close = others.filter(({ rankRange }) => rankRange![0] === 1);
  if (close.length === 0) return `${isolated(leader.name)} is the clear winner.`;
  const rivals = close.length === 1 ? isolated(close[0]!.name) : plural(close.length, "other");
  const lead = others[0]!.rank === 1 ? "shares the lead" : "leads";
  return `${isolated(leader.name)} ${lead}, too close to call against ${rivals}.`;
}
