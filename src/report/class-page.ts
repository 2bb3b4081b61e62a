import { wholeScore } from "../gradebook/book.js";
import { label } from "../intake/people/person.js";
import type { Records } from "../gradebook/records.js";
import type { Attention, Book, Change } from "../gradebook/types.js";
import { describeChange } from "../gradebook/wording.js";
import { readAsset } from "../installation.js";
import { markup, renderPage, type Html } from "../text/html.js";
import { plural } from "../text/plural.js";
import { formatPoints, sumPoints } from "../text/points.js";
import { printable, printableLine } from "../text/printable.js";
import { histogram, passRates } from "./class-charts.js";
import { studentDetails } from "./class-details.js";
import { classRows } from "./class-rows.js";
import { failureView, prose } from "./failure-view.js";
import { groupMistakes, type Mistake } from "../gradebook/mistakes.js";

const MOST_MISTAKES = 100;
const DETAILS_GO_HERE = markup`<!-- students -->`;

type Link = (id: string, otherwise?: string) => Html;

/** The instructor's page. It holds hidden checks and everybody's work, so it is not for students. */
export function renderClassPage(book: Book, records: Records): Buffer {
  const { stored, entries } = book;
  const indexes = new Map(entries.map(({ student }, index) => [student.id, index]));
  const link: Link = (id, otherwise = id) => {
    const index = indexes.get(id);
    if (index === undefined) return markup`${printableLine(otherwise)}`;
    return markup`<a href="#open-${index}">${printableLine(label(entries[index]!.student))}</a>`;
  };
  const scores = entries
    .filter(({ result }) => result.status === "graded")
    .flatMap((entry) => wholeScore(book, entry) ?? []);
  const maxScore = entries[0]?.result.maxScore ?? 0;
  const mistakes = groupMistakes(entries.map(({ result }) => result));

  const body = markup`<h1>${stored.outline.title}</h1>
<p class="muted">For staff only: this page shows hidden checks and everybody's work.</p>
${section(
  "attention",
  "Needs your attention",
  book.attention.map((one) => attentionView(one, link)),
)}
${section("changes", "Changed by the last regrade", changesView(stored.changes, link))}
${section("scores", "Scores on the checks", [summary(entries.length, scores, maxScore), histogram(scores, maxScore)])}
${section("mistakes", "Mistakes, the most common first", mistakesView(mistakes, link))}
${section("rates", "Pass rate for each check", [passRates(book)])}
${section("students", "Students", [tableView(book)])}
<dialog><nav class="screen-only"><button data-step="-1">← Previous</button>
<button data-step="1">Next →</button><button data-close autofocus>Close</button></nav><div id="opened"></div></dialog>
${DETAILS_GO_HERE}`;
  const page = renderPage({
    title: `${stored.outline.title}: class report`,
    body,
    styles: ["base.css", "student-view.css", "class-page.css"].map(readAsset),
    scripts: [readAsset("class-page.js")],
  });
  // Joined as bytes: as one string, a large class's details would be copied several times over.
  const [before, after] = page.split(DETAILS_GO_HERE.markup).map((text) => Buffer.from(text));
  return Buffer.concat([before!, ...studentDetails(book, records), after!]);
}

function section(id: string, title: string, content: Html[]): Html | false {
  return (
    content.length > 0 &&
    markup`<section class="card" id="${id}"><h2>${title}</h2>${content}</section>`
  );
}

/** The first few, with the rest a click away. */
function folded(items: Html[], shown: number): Html {
  if (items.length <= shown + 1) return markup`${items}`;
  return markup`${items.slice(0, shown)}<details><summary>${items.length - shown} more</summary>${items.slice(shown)}</details>`;
}

function names(ids: string[], link: Link): Html {
  return markup`<div class="names">${folded(
    ids.map((id) => markup`${link(id)} `),
    12,
  )}</div>`;
}

function attentionView({ title, items }: Attention, link: Link): Html {
  const lines = items
    .filter(({ text }) => text !== "")
    .map(
      ({ id, text }) =>
        markup`<p>${id !== undefined && markup`${link(id)}: `}${printable(text)}</p>`,
    );
  const named = items.filter(({ text }) => text === "").map(({ id }) => id!);
  const content = markup`${folded(lines, 5)}${named.length > 0 && names(named, link)}`;
  return markup`<div class="alert"><h3>${title}</h3>${content}</div>`;
}

function changesView(changes: Change[], link: Link): Html[] {
  const lines = changes.map(
    (change) => markup`<p>${link(change.id, label(change))}: ${describeChange(change)}</p>`,
  );
  return lines.length > 0 ? [folded(lines, 8)] : [];
}

function summary(students: number, scores: number[], maxScore: number): Html {
  const sorted = scores.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
  const shown = (points: number): string =>
    scores.length > 0 ? formatPoints(points, maxScore) : "–";
  const figures = [
    [scores.length, `of ${students} graded`],
    [shown(median), `median, out of ${formatPoints(maxScore)}`],
    [shown(sumPoints(scores) / scores.length), "mean"],
    [scores.filter((score) => score >= maxScore).length, "with full marks"],
  ].map(
    ([figure, name]) =>
      markup`<div><strong>${figure}</strong><span class="muted">${name}</span></div>`,
  );
  return markup`<div class="figures">${figures}</div>`;
}

function mistakesView(mistakes: Mistake[], link: Link): Html[] {
  if (mistakes.length === 0) return [];
  const views = mistakes.slice(0, MOST_MISTAKES).map(({ example, ids, also }, index) => {
    const others = also.map(({ title }) => title).join("; ");
    // Where it went wrong and what was printed belong to one student, not to the group.
    const { reason, calls, expected, actual, diff, drawing, hint } = example.failure ?? {
      reason: example.message,
    };
    return markup`<details class="mistake" ${index < 2 && "open"}><summary>
<span class="badge bad">${plural(ids.length, "student")}</span> <b>${example.part}</b>: ${prose(example.title)}
<span class="gist muted">${printableLine(reason)}</span></summary>
${failureView({ reason, calls, expected, actual, diff, drawing, hint })}
${others && markup`<p class="muted">Also failed: ${prose(others)}.</p>`}${names(ids, link)}</details>`;
  });
  const left = mistakes.length - views.length;
  if (left > 0)
    views.push(
      markup`<p class="muted">Rarer mistakes, ${left} in all, are under each student.</p>`,
    );
  return [folded(views, 10)];
}

function tableView(book: Book): Html {
  const { header, numeric, rows, footnote } = classRows(book);
  const headings = header.map(
    (name, column) =>
      markup`<th class="${numeric.includes(column) && "number"}"><button>${name}</button></th>`,
  );
  const body = rows.map((row, index) => {
    const cells = row.map(({ text, points, short }, column) => {
      if (column === 0) return markup`<td><a href="#open-${index}">${printableLine(text)}</a></td>`;
      if (points === undefined) return markup`<td>${printableLine(text)}</td>`;
      return markup`<td class="number${short && " bad"}" data-points="${points ?? -1}">${text}</td>`;
    });
    return markup`<tr>${cells}</tr>\n`;
  });
  return markup`<p class="screen-only"><input type="search" placeholder="Search names, ids and remarks" aria-label="Search students">
<span class="muted" id="matches" role="status"></span></p>
<div class="scroll"><table><thead><tr>${headings}</tr></thead><tbody>${body}</tbody></table></div>
<p class="muted">${footnote}</p>`;
}
