import type { JSX } from "preact";
import { plural } from "../../../base/text/plural.js";
import type { TournamentPage } from "../tournament-page.js";
import { EntrantLink, WatchLink } from "./links.js";

export function Forfeits({ data }: { data: TournamentPage }): JSX.Element | null {
  const firsts = new Map<number, { game: number; reason: string }>();
  data.games.forEach(([seats, winner, detail, unplayed], index) => {
    const author = seats[winner === 0 ? 1 : 0];
    if (typeof detail === "number" && !unplayed && !firsts.has(author))
      firsts.set(author, { game: index + 1, reason: data.reasons[detail]! });
  });
  if (firsts.size === 0) return null;
  return (
    <section class="card" id="forfeits">
      <h2>Forfeits</h2>
      <p class="muted">
        A forfeit lowers its author's rating and leaves the opponent's alone. This is the first of
        each.
      </p>
      <dl>
        {data.rows.map(({ name, forfeits }, place) => {
          const first = firsts.get(place);
          return (
            first && (
              <>
                <dt>
                  <EntrantLink name={name} /> <span class="muted">{plural(forfeits, "game")}</span>
                </dt>
                <dd>
                  {first.reason} <WatchLink data={data} game={first.game} entrant={name} />
                </dd>
              </>
            )
          );
        })}
      </dl>
    </section>
  );
}

export function Absentees({ absentees }: Pick<TournamentPage, "absentees">): JSX.Element | null {
  if (absentees.length === 0) return null;
  return (
    <section class="card" id="not-entered">
      <h2>Not entered</h2>
      <dl>
        {absentees.map(({ name, reason }) => (
          <>
            <dt>
              <bdi>{name}</bdi>
            </dt>
            <dd>{reason}</dd>
          </>
        ))}
      </dl>
    </section>
  );
}
