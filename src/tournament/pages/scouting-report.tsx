import type { JSX } from "preact";
import { plural } from "../../base/text/plural.js";
import { printableLine } from "../../base/text/printable.js";
import type { Scouting, ScoutingRow } from "../../checks/games/scouting.js";
import { peakOf, percent } from "../../checks/games/scouting-scale.js";
import { Badge } from "../../ui/text.js";

function Figure(props: { value?: number; most?: number; side: string }): JSX.Element {
  const { value, most, side } = props;
  return (
    <td class="number">
      {value?.toFixed(2) ?? "–"}
      {most !== undefined && (
        <span class={`scout-bar ${side}`} style={{ width: percent((value ?? 0) / (most || 1)) }} />
      )}
    </td>
  );
}

/** Rows that count the same thing get bars, to one scale. */
function Rows(props: { title: string; rows: ScoutingRow[]; hasBars?: boolean }): JSX.Element {
  const { title, rows, hasBars } = props;
  const most = hasBars
    ? Math.max(...rows.flatMap(({ own, peers = 0 }) => [own, peers]))
    : undefined;
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">{title}</th>
          <th scope="col" class="number">
            This entrant
          </th>
          <th scope="col" class="number">
            The class
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ label, own, peers, standsOut }) => (
          <tr>
            <td>
              {printableLine(label)} {standsOut && <Badge tone="warn">far more</Badge>}
            </td>
            <Figure value={own} most={most} side="own" />
            <Figure value={peers} most={most} side="peers" />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Grid({ name, rows, peak }: { name: string; rows: number[][]; peak: number }): JSX.Element {
  const width = Math.max(...rows.map(({ length }) => length));
  return (
    <figure>
      <svg viewBox={`0 0 ${width} ${rows.length}`} role="img" aria-label={name}>
        {rows.flatMap((row, y) =>
          row.map((cell, x) => (
            <rect
              x={x + 0.04}
              y={y + 0.04}
              width="0.92"
              height="0.92"
              fill-opacity={cell / (peak || 1)}
            >
              <title>{`Row ${y}, column ${x}: ${percent(cell)}`}</title>
            </rect>
          )),
        )}
      </svg>
      <figcaption class="muted">{name}</figcaption>
    </figure>
  );
}

export function ScoutingReport({ scouting }: { scouting: Scouting }): JSX.Element {
  const { games, measures, counts, maps } = scouting;
  return (
    <section class="scouting">
      <h3>Scouting report</h3>
      <p class="muted">Means for a game, from the {plural(games, "game")} played to the end.</p>
      {measures.length > 0 && <Rows title="Overall" rows={measures} />}
      {counts.map((count) => (
        <Rows {...count} hasBars />
      ))}
      {maps.map((map) => (
        <>
          <h4>{map.title}</h4>
          <p class="muted">The strongest colour stands for {percent(peakOf(map))} of games.</p>
          <div class="scout-maps">
            <Grid name="This entrant" rows={map.own} peak={peakOf(map)} />
            {map.peers && <Grid name="The class" rows={map.peers} peak={peakOf(map)} />}
          </div>
        </>
      ))}
    </section>
  );
}
