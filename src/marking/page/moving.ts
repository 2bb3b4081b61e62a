// Commands that move among students and lines.
import type { Finding } from "../../base/failure.js";
import type { Lines } from "../../gradebook/comments/types.js";
import { go } from "../../ui/address.js";
import { printableLines } from "../../ui/highlight.js";
import type { ClassRow, StudentView } from "../protocol.js";
import type { Page } from "./state/page.js";

export function openStudent(page: Page, { key }: ClassRow, { replace = false } = {}): void {
  go({ student: key }, { replace });
  page.set({ dialog: undefined });
}

export function neighbour({ roll: { rows }, row }: Page, step: 1 | -1): ClassRow | undefined {
  return rows[rows.indexOf(row!) + step];
}

export function stepStudent(page: Page, step: 1 | -1): void {
  const next = neighbour(page, step);
  if (next) openStudent(page, next);
  else page.say(`This is the ${step > 0 ? "last" : "first"} student`);
}

export function hasShare({ view }: Page): boolean {
  return view.rows.some(({ share }) => share === view.marker);
}

/** The other markers who have this work open, also as a partner's. */
export function markersAt({ view, session }: Page, { work }: ClassRow): string[] {
  return session.others
    .filter(({ student }) => view.rows.find(({ id }) => id === student)?.work === work)
    .map(({ marker }) => marker);
}

/**
 * The first after this student who still needs marking, within the marker's share if they have one.
 * Work that another marker has open comes last.
 */
export function nextUnmarked(page: Page): ClassRow | undefined {
  const { rows } = page.roll;
  const at = rows.indexOf(page.row!);
  const isShared = hasShare(page);
  const finishing = page.session.outbox
    .all()
    .flatMap(({ action }) => (action.kind === "done" && action.done ? action.student : []))
    .map((student) => rows.find(({ id }) => id === student)?.work);
  const unmarked = [...rows.slice(at + 1), ...rows.slice(0, Math.max(at, 0))].filter(
    ({ work, status, share }) =>
      status !== "done" &&
      status !== "none" &&
      !finishing.includes(work) &&
      (!isShared || share === page.view.marker),
  );
  return unmarked.find((row) => markersAt(page, row).length === 0) ?? unmarked[0];
}

export function openNextUnmarked(page: Page): void {
  const next = nextUnmarked(page);
  if (next) openStudent(page, next);
  else page.say(`Nobody else ${hasShare(page) ? "in your share " : ""}is unmarked`);
}

/** Up or down through all the files as one. With `extend`, the other end of the choice stays. */
export function stepLine(page: Page, step: number, extend = false): void {
  const { chosen } = page;
  const code = page.student?.code ?? [];
  if (!chosen) return chooseFirstInView(page);
  const { file, from, to, cursor } = chosen;
  const index = code.findIndex(({ path }) => path === file);
  const length = (at: number): number => printableLines(code[at]!.text).length;
  const line = Math.max(1, Math.min(cursor + step, length(index)));
  const beyond = index + Math.sign(step);
  if (extend) {
    const fixed = cursor === to ? from : to;
    showLines(page, { file, from: Math.min(fixed, line), to: Math.max(fixed, line) }, line);
  } else if (line === cursor && code[beyond]) {
    chooseLine(page, code[beyond].path, step > 0 ? 1 : length(beyond));
  } else chooseLine(page, file, line);
}

function chooseFirstInView(page: Page): void {
  const top = document.querySelector("main")?.getBoundingClientRect().top ?? 0;
  for (const [index, file] of document.querySelectorAll("main .code-file").entries()) {
    const covered = Math.max(top, file.firstElementChild!.getBoundingClientRect().bottom);
    const line = [...file.querySelectorAll<HTMLElement>(":scope > .code > .line")].find(
      (one) => one.getBoundingClientRect().top >= covered,
    );
    if (line) return chooseLine(page, page.student!.code[index]!.path, Number(line.dataset.line));
  }
}

export function stepFile(page: Page, step: 1 | -1): void {
  const code = page.student?.code ?? [];
  const index = code.findIndex(({ path }) => path === page.chosen?.file);
  const next = code.at((Math.max(index, -step) + step) % code.length);
  if (next) chooseLine(page, next.path, 1, "start");
}

/** The lines that failures point to. */
export function blamedLines({ result }: StudentView): Pick<Finding, "file" | "line">[] {
  return result.checks.flatMap(({ failure }) =>
    [failure?.location ?? [], failure?.findings ?? []].flat(),
  );
}

/** Most wrong results point to no line, and the top of their part's file then stands for them. */
function unplacedFailures({ result, partFiles }: StudentView): Pick<Finding, "file" | "line">[] {
  const filesOf = new Map(partFiles);
  return result.checks
    .filter(
      ({ status, failure }) => status === "failed" && !failure?.location && !failure?.findings,
    )
    .flatMap(({ part }) => filesOf.get(part)?.[0] ?? [])
    .map((file) => ({ file, line: 1 }));
}

/** To the next line that has a comment, a failure or a finding, and round again. */
export function stepFlagged(page: Page): void {
  const { student, chosen } = page;
  if (!student) return;
  const { typeErrors = [], lint = [] } = page.lookups.review(student) ?? {};
  const fileAt = (file: string): number => student.code.findIndex(({ path }) => path === file);
  const order = (a: Lines, b: Lines): number =>
    fileAt(a.file) - fileAt(b.file) || a.to - b.to || b.from - a.from;
  const flagged = [...blamedLines(student), ...unplacedFailures(student), ...typeErrors, ...lint]
    .map(({ file, line }): Lines => ({ file, from: line, to: line }))
    .concat(student.comments.flatMap(({ lines }) => lines ?? []))
    .filter(({ file }) => fileAt(file) >= 0)
    .sort(order);
  const next = flagged.find((one) => !chosen || order(one, chosen) > 0) ?? flagged[0];
  if (next) showLines(page, next, next.to, "center");
  else page.say("No line has a comment, a failure or a finding");
}

export function chooseLine(
  page: Page,
  file: string,
  line: number,
  block?: ScrollLogicalPosition,
): void {
  showLines(page, { file, from: line, to: line }, line, block);
}

function showLines(
  page: Page,
  lines: Lines,
  cursor = lines.to,
  block: ScrollLogicalPosition = "nearest",
): void {
  page.choose(lines, cursor);
  page.set({ pane: "code" });
  const index = page.student!.code.findIndex(({ path }) => path === lines.file);
  requestAnimationFrame(() => {
    const file = document.querySelectorAll("main .code-file")[index];
    file?.querySelector(`:scope > .code > [data-line="${cursor}"]`)?.scrollIntoView({ block });
  });
}
