import type { JSX } from "preact";
import { plural } from "../../../base/text/plural.js";
import { printable } from "../../../base/text/printable.js";
import { Badge } from "../../../ui/text.js";
import type { SavedInUse } from "../../protocol.js";
import { editSaved } from "../commenting.js";
import { Button, Cost, Modal, StudentLinks } from "../controls.js";
import { SavedRivals } from "../panes/comment.js";
import { Editor } from "../panes/editor.js";
import type { Page } from "../state/page.js";

export function SavedDialog({ page }: { page: Page }): JSX.Element {
  const draft = page.session.drafts.get(page.editing ?? "");
  const isNew = draft?.subject.kind === "saved" && draft.subject.saved === undefined;
  const all = page.view.saved.toSorted((a, b) => Number(a.retired) - Number(b.retired));
  return (
    <Modal page={page} title="Saved comments" wide>
      {isNew ? (
        <article class="comment active">
          <Editor page={page} draft={draft} />
        </article>
      ) : (
        <p class="toolbar">
          <button data-first onClick={() => editSaved(page)}>
            New saved comment
          </button>
          <span class="muted">
            An edit changes the comment and the points of everyone who has it.
          </span>
        </p>
      )}
      {all.map((saved) => (
        <Saved key={saved.id} page={page} saved={saved} />
      ))}
    </Modal>
  );
}

function Saved({ page, saved }: { page: Page; saved: SavedInUse }): JSX.Element {
  const { id, text, by, retired, rivals, students, versions: basedOn } = saved;
  const draft = page.session.drafts.get(page.editing ?? "");
  const isOpen = draft?.subject.kind === "saved" && draft.subject.saved === id;
  const key = page.session.numberKeys.keyOf(saved);
  const isDisputed = rivals.length > 0;
  const holders = new Set(students);
  const toggleRetired = (): void =>
    page.act({ kind: "retire-saved", saved: id, retired: !retired, basedOn });
  return (
    <article class={`comment${isOpen ? " active" : ""}${isDisputed ? " unsettled" : ""}`}>
      <header>
        {key && <kbd>{key}</kbd>}
        {isDisputed ? (
          <Badge tone="warn">In conflict</Badge>
        ) : (
          <>
            <b>{by}</b>
            <Cost page={page} remark={saved} />
            {retired && <Badge>Retired</Badge>}
          </>
        )}
        <span class="actions">
          <Button look="quiet" onClick={() => editSaved(page, saved)}>
            Edit
          </Button>
          {!isDisputed && (
            <Button look="quiet" onClick={toggleRetired}>
              {retired ? "Bring back" : "Retire"}
            </Button>
          )}
        </span>
      </header>
      {isOpen ? (
        <Editor page={page} draft={draft} />
      ) : isDisputed ? (
        <SavedRivals page={page} saved={saved} />
      ) : (
        <p class="account">{printable(page.mask.prose(text))}</p>
      )}
      <p class="holders">
        <span class="muted">
          {students.length > 0
            ? `Given to ${plural(students.length, "student")}:`
            : "Nobody has it."}
        </span>
        <StudentLinks page={page} rows={page.roll.rows.filter((row) => holders.has(row.id))} />
      </p>
    </article>
  );
}
