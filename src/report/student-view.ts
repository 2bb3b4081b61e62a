import { label } from "../intake/people/person.js";
import type { Mark } from "../gradebook/types.js";
import { fraction } from "../gradebook/wording.js";
import { markup, type Html } from "../text/html.js";
import { sumPoints } from "../text/points.js";
import { printable, printableLine } from "../text/printable.js";
import { failureView, lineAnchor, prose } from "./failure-view.js";
import { headline, markLines } from "./mark-lines.js";
import { accountOf, type ShownCheck, type ShownResult } from "./redact.js";

export interface StudentView {
  title: string;
  result: ShownResult;
  /** Text by path. */
  files: Record<string, string>;
  mark?: Mark;
  /** Shown above the result's own notes. */
  notes: string[];
}

const SIGNS = {
  passed: markup`<span class="sign good" role="img" aria-label="passed">✓</span>`,
  failed: markup`<span class="sign bad" role="img" aria-label="failed">✗</span>`,
  skipped: markup`<span class="sign muted" role="img" aria-label="not run">–</span>`,
  "grader-error": markup`<span class="sign warn" role="img" aria-label="grader error">!</span>`,
};

/** One student's checks with the source beside them. The class page runs this in the browser. */
export function studentView({ title, result, files, mark, notes }: StudentView): Html {
  const { figure, caption } = headline(result, mark);
  const allNotes = [...notes, ...result.notes];
  const hasChecks = result.status !== "missing" && result.status !== "unreadable";
  return markup`<header class="student">
<div><h1>${printableLine(label(result))}</h1><p class="muted">${title}</p></div>
<div class="total"><strong>${figure}</strong><span class="muted">${caption}</span></div>
</header>
<div class="beside"><div class="checks">
${allNotes.map((note) => markup`<p class="note">${printable(note)}</p>`)}
${mark && markView(mark)}
${hasChecks && partsOf(result).map(([part, checks]) => partView(part, checks))}
</div><div class="sources">${sourcesView(files, result.checks)}</div></div>`;
}

export function partsOf({ checks }: ShownResult): [string, ShownCheck[]][] {
  const parts = [...new Set(checks.map(({ part }) => part))];
  return parts.map((part) => [part, checks.filter((check) => check.part === part)]);
}

export function scoreOf(checks: readonly ShownCheck[]): string {
  if (checks.some(({ status }) => status === "grader-error")) return "no score";
  const sum = (field: "points" | "maxPoints"): number => sumPoints(checks.map((one) => one[field]));
  return fraction(sum("points"), sum("maxPoints"));
}

function markView(mark: Mark): Html {
  const rows = markLines(mark).map(
    ([name, figure]) => markup`<tr><td>${name}</td><td class="number">${figure}</td></tr>`,
  );
  return markup`<section class="card"><h2>How the mark adds up</h2><table class="sum">${rows}</table>
${mark.comment && markup`<h3>From your marker</h3><p class="account">${printable(mark.comment)}</p>`}
</section>`;
}

function partView(part: string, checks: ShownCheck[]): Html {
  const allPassed = checks.every(({ status }) => status === "passed");
  return markup`<section class="card part">
<h2>${part} <span class="badge ${allPassed ? "good" : "bad"}">${scoreOf(checks)}</span></h2>
${checks.map((check, index) => checkView(check, freshAccount(checks, index)))}</section>`;
}

/** Checks that were skipped one after another, for one reason, give it once. */
export function freshAccount(checks: readonly ShownCheck[], index: number): string {
  const [previous, check] = [checks[index - 1], checks[index]!];
  const isRepeat =
    check.status === "skipped" && previous && accountOf(previous) === accountOf(check);
  return isRepeat ? "" : accountOf(check);
}

function checkView(check: ShownCheck, account: string): Html {
  const plain =
    account &&
    markup`<p class="account muted">${check.status === "skipped" ? prose(account) : printable(account)}</p>`;
  return markup`<div class="check ${check.status}">${SIGNS[check.status]}<span>${prose(check.title)}</span>
<span class="number muted">${scoreOf([check])}</span>
<div class="why">${!check.sealed && check.failure ? failureView(check.failure) : plain}</div></div>`;
}

/** Files that a failure points into, or that share a failed part's name, come first. */
function sourcesView(files: Record<string, string>, checks: ShownCheck[]): Html[] {
  const failed = checks.filter(({ status }) => status === "failed");
  const locations = failed.flatMap((check): { file: string; line: number }[] =>
    check.sealed ? [] : [check.failure?.location ?? [], check.failure?.findings ?? []].flat(),
  );
  const isSuspect = (path: string): boolean =>
    locations.some(({ file }) => file === path) ||
    failed.some(({ part }) => `/${path}`.toLowerCase().includes(`/${part.toLowerCase()}.`));
  const paths = Object.keys(files).sort((a, b) => Number(isSuspect(b)) - Number(isSuspect(a)));
  return paths.map((path) => {
    const blamed = new Set(locations.filter(({ file }) => file === path).map(({ line }) => line));
    const lines = printable(files[path]!.replace(/\r(?!\n)/g, "\n").trimEnd())
      .split("\n")
      .map((line, index) =>
        blamed.has(index + 1)
          ? markup`<mark id="${lineAnchor(path, index + 1)}">${line}</mark>`
          : markup`<span>${line}</span>`,
      );
    return markup`<section class="card"><h3>${printableLine(path)}</h3><pre class="source">${lines}</pre></section>`;
  });
}
