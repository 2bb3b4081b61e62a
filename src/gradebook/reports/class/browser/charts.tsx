import type { JSX } from "preact";
import { plural } from "../../../../base/text/plural.js";
import { formatPoints, sumPoints } from "../../../../base/text/points.js";
import { Badge, Prose } from "../../../../ui/text.js";
import type { ClassData, PassRate, Scores } from "../types.js";

const BANDS = 10;

export function ScoresCard({ data }: { data: ClassData }): JSX.Element {
  const { scores, maxScore, only, partlyGraded } = data.scores;
  const sorted = scores.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
  const shown = (points: number): string =>
    scores.length > 0 ? formatPoints(points, maxScore) : "–";
  const others = partlyGraded > 0 ? `, and ${partlyGraded} partly` : "";
  const figures = [
    [scores.length, `of ${data.rows.length} graded${others}`],
    [shown(median), `median, out of ${formatPoints(maxScore)}`],
    [shown(sumPoints(scores) / scores.length), "mean"],
    [scores.filter((score) => score >= maxScore).length, "with full marks"],
  ];
  return (
    <section class="card" id="scores">
      <h2>Scores on the checks{only && ` of ${only.join(", ")} only`}</h2>
      <div class="figures">
        {figures.map(([figure, name]) => (
          <div>
            <strong>{figure}</strong> <span class="muted">{name}</span>
          </div>
        ))}
      </div>
      <Histogram {...data.scores} />
    </section>
  );
}

/** Bands of ten percent, with full marks in a band of their own. */
function Histogram({ scores, maxScore }: Scores): JSX.Element {
  if (scores.length === 0 || maxScore === 0) return <p class="muted">No scores to show.</p>;
  const counts = new Array<number>(BANDS + 1).fill(0);
  for (const score of scores) {
    const band = Math.min(BANDS - 1, Math.floor((BANDS * score) / maxScore + 1e-9));
    counts[score >= maxScore ? BANDS : band]!++;
  }
  const tallest = Math.max(...counts);
  return (
    <div class="histogram">
      {counts.map((count, band) => {
        const range = band === BANDS ? "full marks" : `${10 * band}% to under ${10 * band + 10}%`;
        return (
          <div title={`${plural(count, "student")}: ${range}`}>
            <b>{count || ""}</b>
            <i style={{ height: `${(7 * count) / tallest}rem` }} />
            <span>{band === BANDS ? "full" : `${10 * band}%`}</span>
          </div>
        );
      })}
    </div>
  );
}

export function RatesCard({ data: { parts, rates } }: { data: ClassData }): JSX.Element {
  return (
    <section class="card" id="rates">
      <h2>Pass rate for each check</h2>
      <p class="muted">Green passed, red failed, and grey was not tried.</p>
      <div class="rates">
        {parts.map(({ part }) => {
          const own = rates.filter((rate) => rate.part === part);
          return (
            <div>
              <h3>{part}</h3>
              {own.some(({ all }) => all > 0) ? (
                <table>
                  <tbody>
                    {own.map((rate) => (
                      <RateRow {...rate} />
                    ))}
                  </tbody>
                </table>
              ) : (
                <p class="muted">Not graded.</p>
              )}
            </div>
          );
        })}
      </div>
    </section>
  );
}

function RateRow({ title, hidden, passed, failed, all }: PassRate): JSX.Element {
  const width = (count: number): { width: string } => ({ width: `${(100 * count) / (all || 1)}%` });
  const words = `${passed} passed, ${failed} failed, ${all - passed - failed} not tried`;
  return (
    <tr>
      <td>
        <Prose text={title} /> {hidden && <Badge>hidden</Badge>}
      </td>
      <td>
        <div class="rate" role="img" title={words}>
          <i style={width(passed)} />
          <b style={width(failed)} />
        </div>
      </td>
      <td class="number">{all > 0 ? `${Math.floor((100 * passed) / all)}%` : "–"}</td>
    </tr>
  );
}
