import { markup, type Html } from "../../text/html.js";
import { plural } from "../../text/plural.js";
import type { Row } from "./public-view.js";
import { rankRangeText, recordText } from "./wording.js";

const SEARCHABLE_FROM = 20;
const TICK_STEPS = [25, 50, 100, 200, 250, 500, 1000, 2000, 5000];

/** Where a rating lies along the bars, as a percentage. */
type Scale = (rating: number) => string;

function axisOf(rows: readonly Row[]): { at: Scale; ticks: number[] } {
  const least = rows.reduce((found, { low }) => Math.min(found, low), Infinity);
  const most = rows.reduce((found, { high }) => Math.max(found, high), least + 1);
  const step = TICK_STEPS.find((each) => (most - least) / each <= 7) ?? most - least;
  const ticks: number[] = [];
  for (let tick = Math.ceil(least / step) * step; tick <= most; tick += step) ticks.push(tick);
  return { at: (rating) => `${((100 * (rating - least)) / (most - least)).toFixed(1)}%`, ticks };
}

function badgeOf({ landmark, withdrawn, forfeits }: Row): Html | false {
  if (withdrawn) return markup` <span class="badge bad">withdrawn</span>`;
  if (forfeits > 0) return markup` <span class="badge warn">${plural(forfeits, "forfeit")}</span>`;
  return landmark === true && markup` <span class="badge">landmark</span>`;
}

function rowMarkup(row: Row, place: number, at: Scale): Html {
  const { name, rank, rating, low, high } = row;
  return markup`<tr data-entrant="${place}"${row.landmark && markup` class="landmark"`}>
<td class="rank"><span data-rank="${rank}">${rank}</span></td>
<td class="name"><button><bdi>${name}</bdi></button>${badgeOf(row)}</td>
<td class="number rating">${rating}</td>
<td class="interval" title="${low} to ${high}">
<div style="--low:${at(low)};--rating:${at(rating)};--high:${at(high)}" role="img" aria-label="${low} to ${high}"></div></td>
<td class="number range">${rankRangeText(row)}</td>
<td class="number record">${recordText(row)}</td></tr>`;
}

export function standingsTable(rows: readonly Row[]): Html {
  const { at, ticks } = axisOf(rows);
  const search = markup`<input id="search" type="search" placeholder="Find a name" aria-label="Find a name">`;
  return markup`<section class="card" id="standings">
<div class="heading"><h2>Standings</h2>${rows.length >= SEARCHABLE_FROM && search}</div>
<p class="muted">The true rating lies within its bar 19 times in 20. Entrants whose bars overlap are too close
to call, unless one clearly won the games between them. Choose a name to see its games.</p>
<table>
<thead><tr><th class="rank">Rank</th><th class="name">Entrant</th><th class="number rating">Rating</th>
<th class="interval" aria-label="95% interval"><div>${ticks.map((tick) => markup`<span style="left:${at(tick)}">${tick}</span>`)}</div></th>
<th class="number range">Could rank</th><th class="number record"><abbr title="Won, lost, drawn">W–L–D</abbr></th></tr></thead>
<tbody>${rows.map((row, place) => rowMarkup(row, place, at))}</tbody>
</table>
</section>`;
}
