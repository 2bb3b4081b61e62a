import { printable, printableLine } from "../../../base/text/printable.js";
import { formatTable } from "../../../base/text/table.js";
import { label } from "../../../intake/people/person.js";
import { commentText } from "./comments-text.js";
import { shownMark, type Feedback } from "./feedback-html.js";
import { headline, markLines } from "./mark-lines.js";
import { redact, type ShownCheck } from "./redact.js";
import { freshAccount, partsOf, scoreOf, withoutRepeats } from "./shown-checks.js";

const WORDS = { passed: "ok  ", failed: "FAIL", skipped: "skip", "grader-error": "??  " };

export function renderFeedbackText(feedback: Feedback): string {
  const { title, student, sources, comments = [], reveal = false } = feedback;
  const { mark, terms } = shownMark(feedback);
  const result = withoutRepeats(redact(student, { reveal }));
  const { figure, caption } = headline(result, mark);
  const lines = mark ? markLines(mark, terms) : [];
  const remarks = comments.map((comment) => commentText(comment, sources?.files ?? {}));
  if (mark?.comment) remarks.unshift(mark.comment);
  const blocks = [
    `${title}: ${printableLine(label(result))}\n${figure} ${caption}`.trimEnd(),
    result.notes.join("\n"),
    mark &&
      formatTable(
        lines.map(({ name, figure }) => [name, figure]),
        [1],
      ),
    lines.flatMap(({ name, part, why }) => (why ? `${part ?? name}: ${why}` : [])).join("\n"),
    remarks.length > 0 && `From your marker:\n${indent(remarks.join("\n\n"), 2)}`,
    ...partsOf(result).map(([part, checks]) =>
      [`${part}: ${scoreOf(checks)}`, ...checks.map(checkText)].join("\n"),
    ),
  ];
  return `${printable(blocks.filter(Boolean).join("\n\n"))}\n`;
}

function checkText(check: ShownCheck, index: number, checks: ShownCheck[]): string {
  const line = `  ${WORDS[check.status]}  ${check.title} (${scoreOf([check])})`;
  const account = freshAccount(checks, index);
  return account ? `${line}\n${indent(account, 8)}` : line;
}

function indent(text: string, width: number): string {
  return text.replace(/^(?=.)/gm, " ".repeat(width));
}
