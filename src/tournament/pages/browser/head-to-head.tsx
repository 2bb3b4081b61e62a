import type { JSX } from "preact";
import { isolated } from "../../../base/text/isolated.js";
import type { PublicView } from "../public-view.js";
import { recordText } from "../wording.js";

/** A grid of all pairs would grow with the square of the class. Each entrant's view has the rest. */
const LARGEST_GRID = 24;

export function HeadToHead({ data: { rows, games } }: { data: PublicView }): JSX.Element {
  const shown = rows.slice(0, LARGEST_GRID);
  const records = shown.map(() => shown.map(() => ({ wins: 0, losses: 0, draws: 0 })));
  for (const [seats, winner] of games) {
    seats.forEach((place, seat) => {
      const record = records[place]?.[seats[1 - seat]!];
      if (record) record[winner === null ? "draws" : winner === seat ? "wins" : "losses"]++;
    });
  }

  const cell = (place: number, other: number): JSX.Element => {
    const record = records[place]![other]!;
    const { wins, losses, draws } = record;
    if (place === other) return <td class="self" />;
    if (wins + losses + draws === 0) return <td />;
    const edge = Math.round((45 * Math.abs(wins - losses)) / (wins + losses + draws + 1));
    const title = `${isolated(shown[place]!.name)} against ${isolated(shown[other]!.name)}: ${recordText(record)}`;
    return (
      <td class={wins >= losses ? "ahead" : "behind"} style={`--edge:${edge}%`} title={title}>
        {wins}–{losses}
        {draws > 0 && `–${draws}`}
      </td>
    );
  };
  return (
    <section class="card" id="head-to-head">
      <h2>Head to head</h2>
      <p class="muted">
        {rows.length > shown.length && `The top ${shown.length}. `}Each row's wins, losses and any
        draws against each column. A blank pair has not met.
      </p>
      <div class="scroller" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <td />
              {shown.map(({ name }) => (
                <th scope="col">
                  <bdi>{name}</bdi>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ name }, place) => (
              <tr>
                <th scope="row">
                  <bdi>{name}</bdi>
                </th>
                {shown.map((_, other) => cell(place, other))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
