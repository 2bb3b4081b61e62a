import type { Book } from "../gradebook/types.js";
import { markup, type Html } from "../text/html.js";
import { plural } from "../text/plural.js";
import { prose } from "./failure-view.js";

const BANDS = 10;

/** Bands of ten percent, with full marks in a band of their own. */
export function histogram(scores: readonly number[], maxScore: number): Html {
  if (scores.length === 0 || maxScore === 0) return markup`<p class="muted">No scores to show.</p>`;
  const counts = new Array<number>(BANDS + 1).fill(0);
  for (const score of scores) {
    const band = Math.min(BANDS - 1, Math.floor((BANDS * score) / maxScore + 1e-9));
    counts[score >= maxScore ? BANDS : band]!++;
  }
  const tallest = Math.max(...counts);
  const bars = counts.map((count, band) => {
    const range = band === BANDS ? "full marks" : `${10 * band}% to under ${10 * band + 10}%`;
    return markup`<div title="${plural(count, "student")}: ${range}"><b>${count || ""}</b>
<i style="height:${((8 * count) / tallest).toFixed(2)}rem"></i><span>${band === BANDS ? "full" : `${10 * band}%`}</span></div>`;
  });
  return markup`<div class="histogram">${bars}</div>`;
}

/** Among the students whose work could be graded. */
export function passRates({ stored: { outline }, entries }: Book): Html {
  const tallies = new Map(outline.checks.map(({ id }) => [id, { passed: 0, failed: 0, all: 0 }]));
  for (const { result } of entries) {
    if (result.status === "missing" || result.status === "unreadable") continue;
    for (const { id, status } of result.checks) {
      const tally = tallies.get(id)!;
      if (status !== "grader-error") tally.all++;
      if (status === "passed" || status === "failed") tally[status]++;
    }
  }
  const parts = outline.parts.map((part) => {
    const rows = outline.checks
      .filter((check) => check.part === part)
      .map(({ id, title, hidden }) => {
        const { passed, failed, all } = tallies.get(id)!;
        const width = (count: number): string => ((100 * count) / (all || 1)).toFixed(1);
        return markup`<tr><td>${prose(title)} ${hidden && markup`<span class="badge muted">hidden</span>`}</td>
<td><div class="rate" title="${passed} passed, ${failed} failed, ${all - passed - failed} not run">
<i style="width:${width(passed)}%"></i><b style="width:${width(failed)}%"></b></div></td>
<td class="number">${all > 0 ? `${Math.floor((100 * passed) / all)}%` : "–"}</td></tr>`;
      });
    return markup`<div><h3>${part}</h3><table>${rows}</table></div>`;
  });
  return markup`<p class="muted">Green passed, red failed, and grey was not tried.</p>
<div class="rates">${parts}</div>`;
}
