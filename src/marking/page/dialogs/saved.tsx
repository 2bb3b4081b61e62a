import type { JSX } from "preact";
import { plural } from "../../../base/text/plural.js";
import { printable, printableLine } from "../../../base/text/printable.js";
import type { Rival } from "../../../gradebook/comments/types.js";
import { FirstFew } from "../../../ui/fold.js";
import { Badge } from "../../../ui/text.js";
import type { SavedInUse } from "../../protocol.js";
import { editSaved, offeredSaved } from "../commenting.js";
import { Button, Cost, Modal } from "../controls.js";
import { openStudent } from "../moving.js";
import { Rivals } from "../panes/comment.js";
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
  const number = offeredSaved(page).indexOf(saved) + 1;
  const holders = new Set(students);
  const toggleRetired = (): void =>
    page.act({ kind: "retire-saved", saved: id, retired: !retired, basedOn });
  const settle = ({ text, item, deduction, retired: isRetired }: Rival): void => {
    page.act({ kind: "edit-saved", saved: id, text, item, deduction, basedOn });
    if (!!isRetired !== retired) toggleRetired();
  };
  return (
    <article class={`comment${isOpen ? " active" : ""}${rivals.length > 0 ? " unsettled" : ""}`}>
      <header>
        {number >= 1 && number <= 9 && <kbd>{number}</kbd>}
        <b>{by}</b>
        <Cost page={page} remark={saved} />
        {retired && <Badge>Retired</Badge>}
        <span class="actions">
          <Button look="quiet" onClick={() => editSaved(page, saved)}>
            Edit
          </Button>
          <Button look="quiet" onClick={toggleRetired}>
            {retired ? "Bring back" : "Retire"}
          </Button>
        </span>
      </header>
      {isOpen ? (
        <Editor page={page} draft={draft} />
      ) : rivals.length > 0 ? (
        <Rivals page={page} rivals={rivals} choose={settle} />
      ) : (
        <p class="account">{printable(text)}</p>
      )}
      <p class="holders">
        <span class="muted">
          {students.length > 0
            ? `Given to ${plural(students.length, "student")}:`
            : "Nobody has it."}
        </span>
        <FirstFew items={page.roll.rows.filter((row) => holders.has(row.id))} shown={8}>
          {(row) => (
            <button class="link" onClick={() => openStudent(page, row)}>
              {printableLine(page.roll.nameOf(row.id))}
            </button>
          )}
        </FirstFew>
      </p>
    </article>
  );
}
