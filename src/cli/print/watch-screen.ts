// What `check --watch` shows in a terminal: never more than fits, so that nothing scrolls away.
import { failureText } from "../../base/failure-text.js";
import type { CheckResult, Graded } from "../../base/results.js";
import { layOut, type Line } from "../../base/terminal/layout.js";
import { paint } from "../../base/terminal/paint.js";
import { beside, box, styled, type View } from "../../base/terminal/view.js";
import { printableLine } from "../../base/text/printable.js";
import { failingParts, totalLine } from "./check.js";

const LAST_CALLS = 2;
const WATCHING = "Watching for changes. Ctrl-C stops.";

export interface WatchScreen {
  columns: number;
  rows: number;
  colorDepth: number;
}

/** The first failure, with the notes and the summary below it. */
export function watchScreen(student: Graded, footnotes: string[], screen: WatchScreen): string {
  const wrapped = (view: View, indent = 0): Line[] =>
    layOut(
      beside([
        " ".repeat(indent),
        box(view, { wrap: true, width: Math.max(1, screen.columns - 1 - indent) }),
      ]),
    );
  const dim = (text: string): Line[] => wrapped(styled(text, { dim: true }));
  /** Each line is wrapped under its own start. */
  const paragraph = (text: string): Line[] =>
    text.split("\n").flatMap((line) => {
      const indent = Math.min(line.search(/[^ ]|$/), screen.columns >> 2);
      return wrapped(line.slice(indent), indent + 2);
    });

  const first = student.checks.find(({ status }) => status !== "passed" && status !== "skipped");
  const [failure = [], ...briefer] = first
    ? [first.message, ...brieferTexts(first)].map((text) => [
        ...wrapped(headingOf(first)),
        ...paragraph(text),
      ])
    : [];
  const failing = failingParts(student.checks);
  const summary = [
    ...wrapped(styled(totalLine(student), { bold: true, color: failing ? "red" : "green" })),
    ...(failing ? wrapped(failing) : []),
  ];
  const closing = dim(WATCHING);
  const more = dim("… Run check without --watch to see all of it.");
  // The last row stays free for the cursor.
  let room = screen.rows - 1 - summary.length - closing.length;
  const take = (lines: Line[], most = room): Line[] => {
    const kept =
      lines.length <= most ? lines : [...lines.slice(0, Math.max(0, most - more.length)), ...more];
    if (kept.length > room) return [];
    room -= kept.length;
    return kept;
  };
  // A note may be the failure's cause, so it keeps a few rows however long the failure is.
  const noted = student.notes.flatMap((note) => wrapped(`Note: ${printableLine(note)}`));
  const notes = take(noted, Math.min(room, Math.max(room >> 2, room - failure.length)));
  const forms = [failure, ...briefer.map((lines) => [...lines, ...more])];
  const account = take(forms.find(({ length }) => length <= room) ?? briefer.at(-1) ?? failure);
  const spare = (lines: Line[]): Line[] => (lines.length <= room ? take(lines) : []);
  const gap = spare(account.length > 0 ? [[]] : []);
  const remarks = footnotes.flatMap((footnote) => spare(dim(footnote)));
  return [...account, ...gap, ...notes, ...summary, ...remarks, ...closing]
    .map((line) => `${paint(line, screen.colorDepth)}\n`)
    .join("");
}

/** The failure with ever more left out, so that its hint and type errors are the last to go. */
function brieferTexts({ failure }: CheckResult): string[] {
  if (!failure) return [];
  const { calls } = failure;
  const lastCalls =
    calls && calls.length > LAST_CALLS + 1 ? ["// …", ...calls.slice(-LAST_CALLS)] : calls;
  const withoutRepeat = { ...failure, repeat: undefined };
  const withoutEarlyCalls = { ...withoutRepeat, calls: lastCalls };
  const withoutDrawing = { ...withoutRepeat, drawing: undefined };
  const withNeither = { ...withoutDrawing, calls: lastCalls };
  return [withoutRepeat, withoutEarlyCalls, withoutDrawing, withNeither].map(failureText);
}

function headingOf({ part, title, status }: CheckResult): View {
  const mark = status === "failed" ? "✗" : "!";
  return styled(printableLine(`${mark} ${part}: ${title}`), { bold: true });
}
