import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { go } from "../../../ui/address.js";
import { bestMatch, matcher } from "../../../ui/search.js";
import { Badge } from "../../../ui/text.js";
import type { PublicView, StandingsRow } from "../public-view.js";
import { rankRangeText, recordText, remarkOn } from "../wording.js";
import { entrantAddress, EntrantLink } from "./links.js";
import { Absentees } from "./problems.js";

const TICK_STEPS = [25, 50, 100, 200, 250, 500, 1000, 2000, 5000];

/** Where a rating lies along the bars, as a percentage. */
type Scale = (rating: number) => string;

function axisOf(rows: readonly StandingsRow[]): { at: Scale; ticks: number[] } {
  const least = rows.reduce((found, { low }) => Math.min(found, low), Infinity);
  const most = rows.reduce((found, { high }) => Math.max(found, high), least + 1);
  const step = TICK_STEPS.find((each) => (most - least) / each <= 7) ?? most - least;
  const ticks: number[] = [];
  for (let tick = Math.ceil(least / step) * step; tick <= most; tick += step) ticks.push(tick);
  return { at: (rating) => `${((100 * (rating - least)) / (most - least)).toFixed(1)}%`, ticks };
}

function cellsOf(row: StandingsRow, at: Scale): JSX.Element {
  const { name, rank, rating, low, high } = row;
  const remark = remarkOn(row);
  return (
    <>
      <td class="rank">
        <span data-rank={rank}>{rank}</span>
      </td>
      <td class="name">
        <EntrantLink name={name} /> {remark && <Badge tone={remark.tone}>{remark.text}</Badge>}
      </td>
      <td class="number rating">{rating}</td>
      <td class="interval" title={`${low} to ${high}`}>
        <div
          style={`--low:${at(low)};--rating:${at(rating)};--high:${at(high)}`}
          role="img"
          aria-label={`${low} to ${high}`}
        />
      </td>
      <td class="number range">{rankRangeText(row)}</td>
      <td class="number record">{recordText(row)}</td>
    </>
  );
}

interface Props {
  data: PublicView;
  query: string;
  /** The name whose row the reader has come back to. */
  current: string | undefined;
}

/** Everyone whom the search finds: the entrants, and then those who were not entered. */
export function Standings({ data: { rows, absentees }, query, current }: Props): JSX.Element {
  const { at, ticks } = useMemo(() => axisOf(rows), [rows]);
  const cells = useMemo(() => rows.map((row) => cellsOf(row, at)), [rows]);
  const shown = useMemo(() => rows.map(({ name }) => name).map(matcher(query)), [rows, query]);
  const absent = absentees.filter(({ name }) => matcher(query)(name));
  function openBest(): void {
    const found = [...rows.filter((_, place) => shown[place]), ...absent];
    const best = query.trim() && bestMatch(query, found, ({ name }) => [name]);
    if (best) location.hash = entrantAddress(best.name);
  }
  // The bars of all who are clearly above or below the row under the pointer fade.
  const [pointed, setPointed] = useState<StandingsRow>();
  const isApart = ({ low, high }: StandingsRow): boolean =>
    pointed !== undefined && (low > pointed.high || high < pointed.low);
  return (
    <>
      <section class="card" id="standings">
        <div class="heading">
          <h2>Standings</h2>
          <input
            id="search"
            type="search"
            placeholder="Find a name"
            aria-label="Find a name"
            value={query}
            onInput={(event) => go({ find: event.currentTarget.value }, { replace: true })}
            onKeyDown={({ key }) => key === "Enter" && openBest()}
          />
        </div>
        <p class="muted">
          Choose a name to see its games. The true rating lies within its bar 19 times in 20.
          Entrants whose bars overlap are too close to call, unless one clearly won the games
          between them or the other only forfeits.
        </p>
        <table hidden={!shown.includes(true)}>
          <thead>
            <tr>
              <th class="rank">Rank</th>
              <th class="name">Entrant</th>
              <th class="number rating">Rating</th>
              <th class="interval" aria-label="95% interval">
                <div>
                  {ticks.map((tick) => (
                    <span style={`left:${at(tick)}`}>{tick}</span>
                  ))}
                </div>
              </th>
              <th class="number range">Could rank</th>
              <th class="number record">
                <abbr title="Won, lost, drawn">W–L–D</abbr>
              </th>
            </tr>
          </thead>
          <tbody onMouseLeave={() => setPointed(undefined)}>
            {rows.map((row, place) => (
              <tr
                hidden={!shown[place]}
                aria-current={row.name === current}
                class={`${row.landmark ? "landmark" : ""} ${isApart(row) ? "apart" : ""}`}
                onMouseEnter={() => setPointed(row)}
                onClick={({ target }) => {
                  if (!(target as Element).closest("a")) location.hash = entrantAddress(row.name);
                }}
              >
                {cells[place]}
              </tr>
            ))}
          </tbody>
        </table>
        {!shown.includes(true) && absent.length === 0 && <p>No entrant has that name.</p>}
      </section>
      <Absentees absentees={absent} />
    </>
  );
}
