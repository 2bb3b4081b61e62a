import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasWork } from "../../../base/has-work.js";
import { formatPoints } from "../../../base/text/points.js";
import { printable } from "../../../base/text/printable.js";
import { MarkBreakdown } from "../../../gradebook/reports/student/mark-breakdown.js";
import { headline } from "../../../gradebook/reports/student/mark-lines.js";
import { Fold } from "../../../ui/fold.js";
import { Badge } from "../../../ui/text.js";
import type { StudentView } from "../../protocol.js";
import { applySaved, finishStudent, offeredSaved, setDone } from "../commenting.js";
import { Button, Cost } from "../controls.js";
import { pointsIn } from "../state/drafts.js";
import type { Page } from "../state/page.js";

interface Props {
  page: Page;
  student: StudentView;
}

export function MarksPane({ page, student }: Props): JSX.Element {
  const { mark, done, conflicts, remarks } = student;
  const { figure } = headline(student.result, mark);
  const isDone = page.row?.status === "done";
  const { prose } = page.mask;
  return (
    <aside class="marks" aria-label="Marks">
      <section>
        <h2>Rubric</h2>
        {mark.rubric.length === 0 && (
          <p class="muted">There is none, so comments cost no points.</p>
        )}
        {mark.rubric.map(({ id }, index) => (
          <Points key={id} {...{ page, student, index }} />
        ))}
        {conflicts.map(({ title, sides, item }) => (
          <div class="notice warn conflict">
            <b>{title}</b>
            {sides.map((side) => (
              <p>{printable(prose(side))}</p>
            ))}
            <p class="muted">
              {item ? "Type the points to settle it." : "Override or excuse to settle it."}
            </p>
          </div>
        ))}
        <div class="finish">
          <Button
            look={isDone ? undefined : "primary"}
            shortcut="d"
            onClick={() => finishStudent(page)}
          >
            Done, and next
          </Button>
          {done && (
            <p class="muted">
              {done.isCurrent ? "Done by" : "Earlier work was marked by"} {done.by}{" "}
              <Button look="quiet" onClick={() => setDone(page, false)}>
                Reopen
              </Button>
            </p>
          )}
        </div>
        <Finished page={page} />
      </section>
      <SavedList page={page} student={student} />
      <section>
        <h2>
          {mark.status === "unmarked" ? "Mark so far" : "Mark"} <span class="total">{figure}</span>
        </h2>

        <p class="toolbar">
          {remarks.map((remark) => (
            <Badge tone="warn">{remark}</Badge>
          ))}
        </p>
        <Fold summary="How it adds up">
          {() => <MarkBreakdown mark={{ ...mark, comment: "" }} terms={student.terms} />}
        </Fold>
        <Button shortcut="o" onClick={() => page.set({ dialog: "decisions" })}>
          Override, excuse, history
        </Button>
      </section>
    </aside>
  );
}

/** What is left to do, once the marker has nobody more to mark. */
function Finished({ page }: { page: Page }): JSX.Element | null {
  const { progress, marker } = page.view;
  const { share } = progress.markers.find(({ name }) => name === marker) ?? {};
  if (progress.total > 0 && progress.done === progress.total) {
    return (
      <p class="notice good finished">
        Everybody is marked. <code>{page.session.opening.reportCommand}</code> writes the feedback.
      </p>
    );
  }
  return share && share.done === share.total ? (
    <p class="notice good finished">Your share is marked.</p>
  ) : null;
}

/** One rubric item. Left empty, it follows the comments. */
function Points({ page, student, index }: Props & { index: number }): JSX.Element {
  const { id: item, title, points, maxPoints } = student.mark.rubric[index]!;
  const { source, deducted, fromComments, hasNewerComments, versions } = student.items[index]!;
  const [typed, setTyped] = useState<{ text: string; files: string; basedOn: string[] }>();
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
    setTyped(undefined);
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") setTyped(undefined);
    else if (event.key !== "Enter" || isWrong) return;
    event.preventDefault();
    const next =
      event.key === "Enter" &&
      document.querySelectorAll<HTMLInputElement>(".points input")[index + 1];
    // Leaving the field stores what is in it, so Escape must have emptied it by then.
    queueMicrotask(() => {
      if (next) next.select();
      else (event.target as HTMLElement).blur();
    });
  }

  let account = deducted ? `Comments take off ${formatPoints(deducted)}` : "No points off";
  const hasNoCode = !hasWork(student.result);
  if (hasNoCode) account = "None unless set";
  if (isSet)
    account =
      (source === "set" ? "Set by hand" : "From a sheet") +
      (deducted || hasNewerComments ? `. Comments give ${formatPoints(fromComments)}` : "");
  if (isWrong) account = `Give a number from 0 to ${maxPoints}`;
  return (
    <label class="points">
      <span>
        {title}
        <small class={isWrong ? "bad" : hasNewerComments ? "warn" : "muted"}>{account}</small>
      </span>
      <input
        class={source === "comments" ? "figure given" : "figure"}
        inputMode="decimal"
        autoComplete="off"
        aria-label={`${title}, out of ${maxPoints}`}
        aria-invalid={isWrong}
        placeholder={hasNoCode ? "" : formatPoints(points ?? fromComments)}
        value={typed?.text ?? stored ?? ""}
        onInput={({ currentTarget: { value: text } }) =>
          setTyped({ files: student.files, basedOn: versions, ...typed, text })
        }
        onBlur={store}
        onKeyDown={onKeyDown}
      />
      <span class="muted">/ {maxPoints}</span>
    </label>
  );
}

function SavedList({ page, student }: Props): JSX.Element {
  const offered = offeredSaved(page);
  return (
    <section class="saved-list">
      <h2>
        Saved comments
        <Button look="quiet" shortcut="s" onClick={() => page.set({ dialog: "saved" })}>
          Manage
        </Button>
      </h2>
      {offered.length === 0 && (
        <p class="muted">Tick “Keep for reuse” on a comment, and a number key will apply it.</p>
      )}
      {offered.map((saved, at) => {
        const hasIt = student.comments.some((one) => one.saved === saved.id);
        return (
          <button
            key={saved.id}
            class={`quiet saved${hasIt ? " has-it" : ""}`}
            onClick={() => applySaved(page, saved)}
          >
            <kbd>{at < 9 ? at + 1 : "·"}</kbd>
            <span>
              <span class="two-lines">{printable(saved.text)}</span>
              <Cost page={page} remark={saved} />{" "}
              {saved.rivals.length > 0 && <Badge tone="warn">In conflict</Badge>}{" "}
              <small class="muted">
                {hasIt && "✓ here · "}
                {saved.students.length} {saved.students.length === 1 ? "has" : "have"} it
              </small>
            </span>
          </button>
        );
      })}
    </section>
  );
}
