import type { JSX } from "preact";
import { plural } from "../../../base/text/plural.js";
import { discard, edit } from "../commenting.js";
import { Button } from "../controls.js";
import { markersAt, openStudent } from "../moving.js";
import type { Trouble } from "../state/connection.js";
import { isBlank, type Draft } from "../state/drafts.js";
import { studentsIn } from "../state/outbox.js";
import type { Page } from "../state/page.js";
import type { Refused } from "../state/session.js";
import { idOf, type Typed } from "../state/typed.js";

const DIALOG_OF = { decision: "decisions", shares: "progress" } as const;

/** Whatever stands between the marker's work and the disk. */
export function Alerts({ page }: { page: Page }): JSX.Element {
  const { trouble, view, refused, drafts, typed, stale } = page.session;
  // Those on the open student stand in the code, and that of a saved comment in its editor.
  const elsewhere = drafts
    .all()
    .filter((draft) => draft.id !== page.editing && !isBlank(draft))
    .filter(({ subject }) => subject.kind === "saved" || subject.student !== page.row?.id);
  const isInView = (one: Typed): boolean => {
    if (one.kind !== "shares" && one.student !== page.row?.id) return false;
    if (one.kind !== "points") return page.dialog === DIALOG_OF[one.kind];
    return view!.rubric.some(({ id }) => id === one.item);
  };
  const putAside = view ? typed.all().filter((one) => !isInView(one)) : [];
  const company = page.row ? markersAt(page, page.row) : [];
  return (
    <div class="alerts">
      {trouble && <TroubleAlert page={page} trouble={trouble} />}
      {view && refused.all().map((one) => <RefusedAlert key={one.id} page={page} refused={one} />)}
      {view && elsewhere.map((draft) => <DraftAlert key={draft.id} page={page} draft={draft} />)}
      {putAside.map((one) => (
        <TypedAlert key={idOf(one)} page={page} typed={one} />
      ))}
      {company.length > 0 && (
        <div class="alert warn slim">
          <p>This work is also open on the page of {company.join(" and ")}.</p>
        </div>
      )}
      {stale.length > 0 && (
        <div class="alert warn slim">
          <p>
            <b>Out of date on the disk.</b> {stale.join(" ")}
          </p>
        </div>
      )}
    </div>
  );
}

function TroubleAlert({ page, trouble }: { page: Page; trouble: Trouble }): JSX.Element {
  const { outbox, drafts, opening } = page.session;
  const waiting = outbox.all().length;
  const where = drafts.isOnlyInMemory || outbox.kept.isOnlyInMemory ? "this tab" : "this browser";
  return (
    <div class="alert bad" role="alert">
      <p>
        {trouble.kind === "gone" && opening.site ? (
          <>
            <b>The site does not answer.</b> This page keeps trying.
          </>
        ) : trouble.kind === "gone" ? (
          <>
            <b>The server is gone.</b> Start it again with <code>{opening.command}</code>
          </>
        ) : trouble.kind === "shut-out" && !opening.site ? (
          <>
            <b>The server was started again.</b> Open the address that it printed, in this browser.
          </>
        ) : (
          <>
            <b>Nothing can be saved.</b> {trouble.message}
          </>
        )}
        <br />
        What you write is kept in {where}
        {waiting > 0 ? `, with ${plural(waiting, "change")} waiting to be saved.` : "."}
      </p>
    </div>
  );
}

function RefusedAlert({ page, refused }: { page: Page; refused: Refused }): JSX.Element {
  const { id, action, why } = refused;
  const students = studentsIn(action);
  const names = students.map(page.roll.nameOf);
  const { prose } = page.maskOf(students[0]);
  const whom = names.length > 1 ? plural(names.length, "student") : names[0];
  const { points, daysLate, reason, text, markers } = action as Record<string, unknown>;
  const typed = [points, daysLate, reason, text, markers].flatMap((one) => one ?? []).join(", ");
  return (
    <div class="alert bad" role="alert">
      <p>
        <b>Not saved{whom && `, for ${whom}`}.</b> {prose(why)} {typed && <q>{prose(typed)}</q>}
      </p>
      <Button onClick={() => page.session.refused.delete(id)}>Dismiss</Button>
    </div>
  );
}

function DraftAlert({ page, draft }: { page: Page; draft: Draft }): JSX.Element {
  const { subject, text, points, problem } = draft;
  const isSaved = subject.kind === "saved";
  const resume = (): void => {
    edit(page, draft);
    if (isSaved) page.set({ dialog: "saved" });
  };
  return (
    <Unsent
      {...{ page, resume }}
      student={isSaved ? undefined : subject.student}
      title={(problem ? "Not saved" : "Draft") + (isSaved ? " (a saved comment)" : "")}
      isRefused={!!problem}
      text={text.trim() || points}
      discard={() => discard(page, draft)}
    />
  );
}

function TypedAlert({ page, typed }: { page: Page; typed: Typed }): JSX.Element {
  const [what, figure] =
    typed.kind === "points"
      ? [page.view.rubric.find(({ id }) => id === typed.item)?.title ?? typed.item]
      : typed.kind === "decision"
        ? [typed.choice, typed.figure]
        : ["Shares"];
  return (
    <Unsent
      page={page}
      student={"student" in typed ? typed.student : undefined}
      title="Draft"
      text={[what, figure, typed.text].filter(Boolean).join(" · ")}
      resume={() =>
        page.set(typed.kind === "points" ? { pane: "marks" } : { dialog: DIALOG_OF[typed.kind] })
      }
      discard={() => page.session.typed.clear(typed)}
    />
  );
}

/** Something that was typed and is out of view. */
function Unsent(props: {
  page: Page;
  student: string | undefined;
  title: string;
  text: string;
  isRefused?: boolean;
  resume: () => void;
  discard: () => void;
}): JSX.Element {
  const { page, student } = props;
  const row = page.view.rows.find(({ id }) => id === student);
  const resume = (): void => {
    if (row) openStudent(page, row);
    props.resume();
  };
  const canResume = row !== undefined || student === undefined;
  return (
    <div class={props.isRefused ? "alert bad" : "alert warn"}>
      <p class={canResume ? "two-lines" : "account"}>
        <b>
          {props.title}
          {student !== undefined && ` for ${page.roll.nameOf(student)}`}:
        </b>{" "}
        {page.maskOf(student).prose(props.text)}
      </p>
      {canResume && <Button onClick={resume}>Continue</Button>}
      <Button onClick={props.discard}>Discard</Button>
    </div>
  );
}
