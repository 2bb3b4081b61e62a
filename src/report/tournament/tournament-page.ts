import { readAsset } from "../../installation.js";
import { jsonScript, markup, renderPage, type Html } from "../../text/html.js";
import { plural } from "../../text/plural.js";
import type { Featured } from "../../tournament/featured.js";
import { headToHead } from "./head-to-head.js";
import { playerMarkup } from "./player-markup.js";
import type { PublicGame, PublicView } from "./public-view.js";
import { standingsTable } from "./standings-table.js";
import { replayCommand, verdict } from "./wording.js";

export interface TournamentPage {
  title: string;
  view: PublicView;
  roundRobin: boolean;
  featured: readonly Featured[];
  replayScript?: string;
}

function featuredGames({ view, featured }: TournamentPage): Html {
  const items = featured.map(({ game: { seed }, billing, replay }) => {
    const [seats] = view.games.find((game) => game[2] === seed)!;
    const [first, second] = seats.map((place) => markup`<bdi>${view.rows[place]!.name}</bdi>`);
    return markup`<li><button data-watch="${seed}"><small>${billing}</small><span>${first} <i>vs</i> ${second}</span></button>
${jsonScript(`replay-${seed}`, replay)}</li>`;
  });
  return playerMarkup(markup`<h3>Featured games</h3><ol class="featured">${items}</ol>`);
}

function forfeitList({ rows, games, reasons }: PublicView): Html | false {
  const firsts = new Map<number, PublicGame>();
  for (const game of games) {
    const [seats, winner, seed, detail] = game;
    const author = seats[winner === 0 ? 1 : 0];
    if (typeof detail === "number" && seed !== null && !firsts.has(author))
      firsts.set(author, game);
  }
  const items = [...firsts]
    .sort(([a], [b]) => a - b)
    .map(([place, [, , seed, reason]]) => {
      const { name, forfeits } = rows[place]!;
      return markup`<dt><bdi>${name}</bdi> <span class="muted">${plural(forfeits, "game")}</span></dt>
<dd>${reasons[reason as number]} <code>${replayCommand(seed!)}</code></dd>`;
    });
  return (
    items.length > 0 &&
    markup`<section class="card" id="forfeits"><h2>Forfeits</h2>
<p class="muted">A forfeit lowers its author's rating and leaves the opponent's alone. This is the first of each.</p>
<dl>${items}</dl></section>`
  );
}

function absenteeList({ absentees }: PublicView): Html | false {
  const items = absentees.map(
    ({ name, reason }) => markup`<dt><bdi>${name}</bdi></dt><dd>${reason}</dd>`,
  );
  return (
    items.length > 0 &&
    markup`<section class="card" id="not-entered"><h2>Not entered</h2><dl>${items}</dl></section>`
  );
}

export function renderTournamentPage(page: TournamentPage): string {
  const { title, view, roundRobin, featured, replayScript } = page;
  const { rows, games, reasons } = view;
  const schedule = roundRobin ? "round robin" : "opponents matched by strength";
  const body = markup`<header>
<div><h1>${title}</h1><p class="muted">${plural(rows.length, "entrant")} · ${plural(games.length, "game")} · ${schedule}</p></div>
<p class="verdict"><a href="#standings">${verdict(rows)}</a></p>
</header>
<main>
${featured.length > 0 && featuredGames(page)}
${standingsTable(rows)}
${headToHead(view)}
${forfeitList(view)}
${absenteeList(view)}
</main>
<footer class="muted">
<p>Ratings average 1500, and a lead of 400 means ten wins for each loss. To watch any game, choose an
entrant and run the game's command, <code>${replayCommand("<seed>")}</code>, in the folder where this page was made.
In a starter kit, put <code>npx</code> before it.</p>
</footer>
<dialog id="record" aria-labelledby="record-name"></dialog>
${jsonScript("results", { rows, games, reasons })}`;
  return renderPage({
    title,
    body,
    styles: ["base.css", "replay-player.css", "tournament-page.css", "tournament-tables.css"].map(
      readAsset,
    ),
    scripts: [replayScript ?? "", readAsset("tournament-page.js")],
  });
}
