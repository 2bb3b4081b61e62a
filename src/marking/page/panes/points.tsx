import type { JSX } from "preact";
import { hasWork } from "../../../base/has-work.js";
import { formatPoints } from "../../../base/text/points.js";
import type { StudentView } from "../../protocol.js";
import { pointsIn } from "../state/drafts.js";
import type { Page } from "../state/page.js";

/** One rubric item. Left empty, it follows the comments. */
export function Points(props: { page: Page; student: StudentView; index: number }): JSX.Element {
  const { page, student, index } = props;
  const { id: item, title, points, maxPoints } = student.mark.rubric[index]!;
  const { source, deducted, fromComments, hasNewerComments } = student.items[index]!;
  const field = { kind: "points", student: student.id, item } as const;
  const typed = page.session.typed.in(field);
  const sent = page.session.outbox
    .all()
    .map(({ action }) => action)
    .filter((action) => action.kind === "set-points")
    .findLast((action) => action.student === student.id && action.item === item);
  const isSet = source === "set" || source === "sheet";
  const stored = sent ? sent.points : isSet ? points : null;
  const value = typed ? pointsIn(typed.text) : stored;
  const isWrong = value !== null && !(value <= maxPoints);

  function store(): void {
    if (!typed || isWrong) return;
    const { files, basedOn } = typed;
    page.act({ kind: "set-points", student: student.id, files, item, points: value, basedOn });
    page.session.typed.clear(field);
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Escape" && (event.key !== "Enter" || isWrong)) return;
    event.preventDefault();
    const next =
      event.key === "Enter" &&
      document.querySelectorAll<HTMLInputElement>(".points input")[index + 1];
    // Leaving the field stores what is in it.
    if (next) next.select();
    else (event.target as HTMLElement).blur();
  }

  let account = deducted ? `Comments take off ${formatPoints(deducted)}` : "No points off";
  const hasNoCode = !hasWork(student.result);
  if (hasNoCode) account = "None unless set";
  if (isSet)
    account =
      (source === "set" ? "Set by hand" : "From a sheet") +
      (deducted || hasNewerComments ? `. Comments give ${formatPoints(fromComments)}` : "");
  const isUnsettled = source !== null && points === null;
  if (isUnsettled) account = "Not settled";
  if (typed) account = "Enter saves it";
  if (isWrong) account = `Not saved. Give 0 to ${maxPoints}`;
  return (
    <label class="points">
      <span>
        {title}
        <small
          class={isWrong ? "bad" : hasNewerComments || isUnsettled || typed ? "warn" : "muted"}
        >
          {account}
        </small>
      </span>
      <input
        class={source === "comments" ? "figure given" : "figure"}
        inputMode="decimal"
        autoComplete="off"
        aria-label={`${title}, out of ${maxPoints}`}
        aria-invalid={isWrong}
        placeholder={hasNoCode || isUnsettled ? "" : formatPoints(points ?? fromComments)}
        value={typed?.text ?? stored ?? ""}
        onInput={({ currentTarget: { value: text } }) =>
          page.session.typed.keep({
            ...field,
            files: student.files,
            basedOn: student.versions,
            ...typed,
            text,
          })
        }
        onBlur={store}
        onKeyDown={onKeyDown}
      />
      <span class="muted">/ {maxPoints}</span>
    </label>
  );
}
