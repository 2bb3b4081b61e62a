import type { JSX } from "preact";
import { plural } from "../../../base/text/plural.js";
import { discard, edit } from "../commenting.js";
import { Button } from "../controls.js";
import { openStudent } from "../moving.js";
import type { Trouble } from "../state/connection.js";
import type { Draft } from "../state/drafts.js";
import type { Page } from "../state/page.js";
import type { Refused } from "../state/session.js";

/** Whatever stands between the marker's work and the disk. */
export function Alerts({ page }: { page: Page }): JSX.Element {
  const { trouble, view, refused, drafts, stale } = page.session;
  // Those on the open student stand in the code, and that of a saved comment in its editor.
  const elsewhere = drafts
    .all()
    .filter(({ id, text }) => id !== page.editing && text.trim())
    .filter(({ subject }) => subject.kind === "saved" || subject.student !== page.row?.id);
  return (
    <div class="alerts">
      {trouble && <TroubleAlert page={page} trouble={trouble} />}
      {view && refused.all().map((one) => <RefusedAlert key={one.id} page={page} refused={one} />)}
      {view && elsewhere.map((draft) => <DraftAlert key={draft.id} page={page} draft={draft} />)}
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
        {trouble.kind === "gone" ? (
          <>
            <b>The server is gone.</b> Start it again with <code>{opening.command}</code>
          </>
        ) : trouble.kind === "restarted" ? (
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
  const targets =
    "targets" in action ? (action.targets ?? []) : "student" in action ? [action] : [];
  const names = targets.map(({ student }) => page.roll.nameOf(student));
  const whom = names.length > 1 ? plural(names.length, "student") : names[0];
  const typed = "reason" in action ? action.reason : "text" in action ? action.text : undefined;
  return (
    <div class="alert bad" role="alert">
      <p>
        <b>Not saved{whom && `, for ${whom}`}.</b> {page.mask.prose(why)} {typed && <q>{typed}</q>}
      </p>
      <Button onClick={() => page.session.refused.delete(id)}>Dismiss</Button>
    </div>
  );
}

function DraftAlert({ page, draft }: { page: Page; draft: Draft }): JSX.Element {
  const { subject, text, problem } = draft;
  const row = page.view.rows.find(({ id }) => subject.kind !== "saved" && id === subject.student);
  const resume = (): void => {
    if (row) openStudent(page, row);
    edit(page, draft);
    if (!row) page.set({ dialog: "saved" });
  };
  const canResume = row !== undefined || subject.kind === "saved";
  return (
    <div class={problem ? "alert bad" : "alert warn"}>
      <p class={canResume ? "one-line" : "account"}>
        <b>
          {problem ? "Not saved" : "Draft"}
          {subject.kind === "saved"
            ? " (a saved comment)"
            : ` for ${page.roll.nameOf(subject.student)}`}
          :
        </b>{" "}
        {text}
      </p>
      {canResume && <Button onClick={resume}>Continue</Button>}
      <Button onClick={() => discard(page, draft)}>Discard</Button>
    </div>
  );
}
