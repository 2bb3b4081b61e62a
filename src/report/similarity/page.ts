import { readAsset } from "../../installation.js";
import type { Pair } from "../../similarity/pairs.js";
import type { Excerpt } from "../../similarity/passages.js";
import type { SimilarityReport } from "../../similarity/types.js";
import { markup, renderPage, type Html } from "../../text/html.js";
import { plural } from "../../text/plural.js";
import { printable } from "../../text/printable.js";
import { describeAuthor, describeShare, headline } from "./summary.js";

// The code of more pairs than anyone reads would only make the page slow to open.
const PAIRS_WITH_CODE = 100;

export function renderSimilarityPage(report: SimilarityReport): string {
  const { pairs, omitted, skipped, notes } = report;
  const title = `Similar code in ${report.title}`;
  const body = markup`<h1>${title}</h1>
<p><strong>${headline(report)}</strong> Likeness is not proof of copying, and no mark was changed.</p>
<p class="muted">Names, comments, layout, types and the order of functions make no difference. Starter code and what most of the class
shares are left out. The score grows with the amount of rare code in common, and a percentage is the part of a file's uncommon code that is shared.</p>
${pairs.length > 0 && markup`<section class="card pairs">${pairs.map((pair, at) => pairView(pair, at, pairs[0]!.score))}</section>`}
${omitted > 0 && markup`<p class="muted">Not listed: ${plural(omitted, "weaker pair")}.</p>`}
${listCard(
  "Not compared",
  skipped.map((each) => `${describeAuthor(each)}: ${each.reason}`),
)}
${listCard("About the download", notes)}`;
  return renderPage({ title, body, styles: [readAsset("base.css"), readAsset("similarity.css")] });
}

function listCard(heading: string, lines: string[]): Html | false {
  const items = lines.map((line) => markup`<li>${printable(line)}</li>`);
  return (
    lines.length > 0 && markup`<section class="card"><h2>${heading}</h2><ul>${items}</ul></section>`
  );
}

function pairView(pair: Pair, at: number, topScore: number): Html {
  const [a, b] = [pair.a, pair.b].map((author) => printable(describeAuthor(author)));
  const code =
    at < PAIRS_WITH_CODE
      ? markup`<div class="sides who"><h3>${a}</h3><h3>${b}</h3></div>
${pair.modules.flatMap((module) => module.passages()).map((passage) => markup`<div class="sides">${passage.map(excerptView)}</div>`)}`
      : markup`<p class="muted">Code is shown for the first ${PAIRS_WITH_CODE} pairs. Narrow the list with --only to see this one.</p>`;
  return markup`<details${at === 0 && markup` open`}>
<summary><span class="number muted">${at + 1}</span>
<span><strong>${a}</strong> and <strong>${b}</strong></span>
<span class="shares">${pair.modules.map((module) => markup`<span class="badge">${describeShare(module)}</span> `)}</span>
<span class="bar"><span style="width:${Math.round((100 * pair.score) / topScore)}%"></span></span>
<span class="number">${pair.score.toFixed(0)}</span></summary>
${code}
</details>`;
}

function excerptView({ path, firstLine, text, marked }: Excerpt): Html {
  const matching = new Set(marked);
  const lines = printable(text)
    .split("\n")
    .map((line, at) => {
      const tag = matching.has(firstLine + at) ? "mark" : "span";
      return markup`<${tag} data-line="${firstLine + at}">${line}\n</${tag}>`;
    });
  return markup`<figure><figcaption>${printable(path)}</figcaption><pre>${lines}</pre></figure>`;
}
