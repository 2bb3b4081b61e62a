import { markup, type Html } from "../../text/html.js";
import type { PublicView } from "./public-view.js";
import { recordText } from "./wording.js";

/** A grid of all pairs would grow with the square of the class. Each record has the rest. */
const LARGEST_GRID = 24;

export function headToHead({ rows, games }: PublicView): Html {
  const shown = rows.slice(0, LARGEST_GRID);
  const records = shown.map(() => shown.map(() => ({ wins: 0, losses: 0, draws: 0 })));
  for (const [seats, winner] of games) {
    seats.forEach((place, seat) => {
      const record = records[place]?.[seats[1 - seat]!];
      if (record) record[winner === null ? "draws" : winner === seat ? "wins" : "losses"]++;
    });
  }

  const cell = (place: number, other: number): Html => {
    const record = records[place]![other]!;
    const { wins, losses, draws } = record;
    if (place === other) return markup`<td class="self"></td>`;
    if (wins + losses + draws === 0) return markup`<td></td>`;
    const edge = Math.round((45 * Math.abs(wins - losses)) / (wins + losses + draws + 1));
    const title = `${shown[place]!.name} against ${shown[other]!.name}: ${recordText(record)}`;
    return markup`<td class="${wins >= losses ? "ahead" : "behind"}" style="--edge:${edge}%" title="${title}">${wins}–${losses}${draws > 0 && `–${draws}`}</td>`;
  };
  const scope = rows.length > shown.length && `The top ${shown.length}. `;
  return markup`<section class="card" id="head-to-head">
<h2>Head to head</h2>
<p class="muted">${scope}Each row's wins, losses and any draws against each column. A blank pair has not met.</p>
<div class="scroller" tabindex="0"><table>
<thead><tr><td></td>${shown.map(({ name }) => markup`<th scope="col"><bdi>${name}</bdi></th>`)}</tr></thead>
<tbody>${shown.map(({ name }, place) => markup`<tr><th scope="row"><bdi>${name}</bdi></th>${shown.map((_, other) => cell(place, other))}</tr>`)}</tbody>
</table></div>
</section>`;
}
