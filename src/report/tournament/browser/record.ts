import type { PublicGame, PublicView, Row } from "../public-view.js";
import { rankRangeText, replayCommand } from "../wording.js";
import { element, find } from "./dom.js";

export type Results = Omit<PublicView, "absentees">;

function gameItem(game: PublicGame, place: number, reasons: string[]): HTMLElement {
  const [seats, winner, seed, detail] = game;
  const seat = seats.indexOf(place);
  const [word, tone] =
    winner === null ? ["Drew", ""] : winner === seat ? ["Won", "good"] : ["Lost", "bad"];
  let how = "";
  if (Array.isArray(detail)) how = `${detail[seat]}–${detail[1 - seat]}`;
  else if (detail !== null) how = winner === seat ? "by forfeit" : `Forfeit. ${reasons[detail]}`;

  const item = element("li", "", element("b", `badge ${tone}`, word), element("span", "how", how));
  if (document.getElementById(`replay-${seed}`)) {
    const watch = element("button", "", "Watch");
    watch.dataset.watch = String(seed);
    item.append(watch);
  }
  if (seed !== null) item.append(element("code", "", replayCommand(seed)));
  return item;
}

function summaryOf(row: Row): string[] {
  const range = rankRangeText(row);
  const doubt = range === String(row.rank) ? "clear of all others" : `and could rank ${range}`;
  return [
    row.rank === null ? "A landmark, which takes no rank." : `Rank ${row.rank}, ${doubt}.`,
    `Rated ${row.rating} (${row.low} to ${row.high}). Won ${row.wins}, lost ${row.losses}, drew ${row.draws}.`,
  ];
}

/** Opens one entrant's games, by opponent, strongest first. */
export function showRecord(results: Results, place: number): void {
  const { rows, games, reasons } = results;
  const byOpponent = new Map<number, HTMLElement>();
  for (const game of games.filter(([seats]) => seats.includes(place))) {
    const opponent = game[0].find((other) => other !== place)!;
    if (!byOpponent.has(opponent)) byOpponent.set(opponent, element("ul", ""));
    byOpponent.get(opponent)!.append(gameItem(game, place, reasons));
  }
  const meetings = [...byOpponent]
    .sort(([a], [b]) => a - b)
    .map(([opponent, list]) => {
      const { name, rating } = rows[opponent]!;
      const link = element("button", "", element("bdi", "", name));
      const heading = element("h3", "name", link, element("small", "muted", ` ${rating}`));
      link.dataset.entrant = String(opponent);
      return element("section", "", heading, list);
    });

  const dialog = find<HTMLDialogElement>("#record");
  const title = element("h2", "", rows[place]!.name);
  const close = element("button", "", "Close");
  title.id = "record-name";
  close.onclick = () => dialog.close();
  const summary = summaryOf(rows[place]!).map((line) => element("p", "", line));
  const heading = element("div", "heading", title, close);
  dialog.replaceChildren(element("div", "", heading, ...summary, ...meetings));
  if (!dialog.open) dialog.showModal();
  close.focus();
}
