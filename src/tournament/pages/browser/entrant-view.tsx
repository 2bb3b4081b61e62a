import type { JSX } from "preact";
import { Badge } from "../../../ui/text.js";
import type { StandingsRow } from "../public-view.js";
import { ScoutingReport } from "../scouting-report.js";
import type { TournamentPage } from "../tournament-page.js";
import { rankRangeText, scoreText } from "../wording.js";
import { EntrantLink, gameAddress, isRecorded, rowAddress, WatchLink } from "./links.js";

interface Props {
  data: TournamentPage;
  /** The entrant's row. */
  place: number;
}

export function summaryOf(row: StandingsRow): string {
  const range = rankRangeText(row);
  const doubt = range === String(row.rank) ? "clear of all others" : `and could rank ${range}`;
  const rank =
    row.rank === null ? "A landmark, which takes no rank." : `Rank ${row.rank}, ${doubt}.`;
  return `${rank} Rated ${row.rating} (${row.low} to ${row.high}). Won ${row.wins}, lost ${row.losses}, drew ${row.draws}.`;
}

function opponentIn({ data, place }: Props, game: number): number {
  return data.games[game - 1]![0].find((other) => other !== place)!;
}

/** How one game went for this entrant. */
function Outcome({ data, place, game }: Props & { game: number }): JSX.Element {
  const [seats, winner, detail] = data.games[game - 1]!;
  const seat = seats.indexOf(place);
  const hasWon = winner === seat;
  let how = "";
  if (Array.isArray(detail)) how = scoreText([detail[seat]!, detail[1 - seat]!], winner !== null);
  else if (detail !== null) how = hasWon ? "by forfeit" : `Forfeit. ${data.reasons[detail]}`;
  return (
    <>
      {winner === null ? (
        <Badge>Drew</Badge>
      ) : (
        <Badge tone={hasWon ? "good" : "bad"}>{hasWon ? "Won" : "Lost"}</Badge>
      )}{" "}
      <span class="how">{how}</span>
    </>
  );
}

export function Highlights(props: Props): JSX.Element | null {
  const { data, place } = props;
  const highlights = data.highlights[place]!.filter(([game]) => isRecorded(data, game));
  if (highlights.length === 0) return null;
  return (
    <nav class="highlights" aria-label="Games to watch">
      {highlights.map(([game, billing]) => (
        <a href={gameAddress(game, data.rows[place]!.name)}>
          <b>{billing}</b>
          <span>
            against <bdi>{data.rows[opponentIn(props, game)]!.name}</bdi>
          </span>
          <span>
            <Outcome {...props} game={game} />
          </span>
        </a>
      ))}
    </nav>
  );
}

/** By opponent, strongest first. */
function AllGames(props: Props): JSX.Element {
  const { data, place } = props;
  const byOpponent = data.rows.map((): number[] => []);
  data.games.forEach(([seats], index) => {
    if (seats.includes(place)) byOpponent[opponentIn(props, index + 1)]!.push(index + 1);
  });
  return (
    <section class="card meetings">
      <h3>All games</h3>
      {byOpponent.map(
        (games, opponent) =>
          games.length > 0 && (
            <div>
              <p>
                <EntrantLink name={data.rows[opponent]!.name} />{" "}
                <small class="muted">{data.rows[opponent]!.rating}</small>
              </p>
              <ul>
                {games.map((game) => (
                  <li>
                    <Outcome {...props} game={game} />
                    <WatchLink data={data} game={game} entrant={data.rows[place]!.name} />
                    <small class="muted">Game {game}</small>
                  </li>
                ))}
              </ul>
            </div>
          ),
      )}
    </section>
  );
}

export function EntrantView(props: Props): JSX.Element {
  const row = props.data.rows[props.place]!;
  const scouting = props.data.scouting[props.place];
  return (
    <div id="record">
      <section class="card">
        <a href={rowAddress(row.name)}>← Standings</a>
        <h2>
          <bdi>{row.name}</bdi>
        </h2>
        <p>{summaryOf(row)}</p>
        <Highlights {...props} />
      </section>
      {scouting && (
        <div class="card">
          <ScoutingReport scouting={scouting} />
        </div>
      )}
      <AllGames {...props} />
    </div>
  );
}
