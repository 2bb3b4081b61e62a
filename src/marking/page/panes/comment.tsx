import type { JSX } from "preact";
import { plural } from "../../../base/text/plural.js";
import { printable } from "../../../base/text/printable.js";
import type { Comment, Rival } from "../../../gradebook/comments/types.js";
import { Badge } from "../../../ui/text.js";
import type { SavedInUse } from "../../protocol.js";
import {
  discard,
  edit,
  editComment,
  editSaved,
  isAdrift,
  keepComment,
  keepVersion,
  offersFor,
  openOffers,
  placeDraft,
  removeComment,
} from "../commenting.js";
import { Button, Cost } from "../controls.js";
import { remarkOf, type Draft } from "../state/drafts.js";
import type { Page } from "../state/page.js";
import { Editor } from "./editor.js";
import { placeName, EarlierCode } from "./places.js";

export function CommentCard({ page, comment }: { page: Page; comment: Comment }): JSX.Element {
  const { text, note, by, deduction, counts, earlier, needsLook, rivals } = comment;
  const { mask, lines } = page;
  const isActive = page.comment === comment;
  const isNextToLook = page.student!.comments.find((one) => one.needsLook) === comment;
  const saved = page.view.saved.find(({ id }) => id === comment.saved);
  // Without lines, any shared failure would count, though the comment may be about something else.
  const offers = isActive && comment.lines ? offersFor(page, comment) : undefined;
  const sure = offers?.flatMap(({ students, isPartial }) => (isPartial ? [] : students));
  const alike = new Set(sure?.map(({ student }) => student)).size;
  const isDisputed = rivals.length > 0 || !!saved?.rivals.length;
  const tone = needsLook || isDisputed ? " unsettled" : "";
  const command = (key: string, words: string, run: typeof editComment): JSX.Element => (
    <Button look="quiet" shortcut={isActive && key} onClick={() => run(page, comment)}>
      {words}
    </Button>
  );
  return (
    <article class={`comment${isActive ? " active" : ""}${tone}`}>
      <header>
        <b>{by}</b>
        {!isDisputed && <Cost page={page} remark={comment} />}
        {!!deduction && !counts && !isDisputed && <span class="muted">not counted here</span>}
        {needsLook && <Badge tone="warn">Needs another look</Badge>}
        <span class="actions">
          {command("e", saved ? "Note" : "Edit", editComment)}
          {saved && (
            <Button look="quiet" onClick={() => editSaved(page, saved)}>
              Edit for {saved.students.length > 1 ? `all ${saved.students.length}` : "all"}
            </Button>
          )}
          {alike === 0 && command("a", "Alike", openOffers)}
          {command("x", "Remove", removeComment)}
        </span>
      </header>
      {earlier && <EarlierCode lines={earlier} code={earlier.code} mask={mask} />}
      {rivals.length > 0 ? (
        <Rivals page={page} rivals={rivals} choose={(rival) => settle(page, comment, rival)} />
      ) : saved?.rivals.length ? (
        <SavedRivals page={page} saved={saved} />
      ) : (
        <p class="account">{printable(mask.prose(note ? `${text}\n${note}` : text))}</p>
      )}
      {needsLook && (
        <div class="toolbar">
          <Button shortcut={isNextToLook && "y"} onClick={() => keepComment(page, comment)}>
            It still applies
          </Button>
          <Button
            shortcut={isNextToLook && "v"}
            disabled={!lines}
            onClick={() => keepComment(page, comment, true)}
          >
            Move to {lines ? placeName(lines, mask) : "the lines you choose"}
          </Button>
        </div>
      )}
      {alike > 0 && (
        <div class="offer">
          <Button look="quiet" shortcut="a" onClick={() => openOffers(page, comment)}>
            {plural(alike, "other student")} did the same: preview
          </Button>
        </div>
      )}
    </article>
  );
}

function settle(page: Page, comment: Comment, rival: Rival): void {
  if (rival.removed) return removeComment(page, comment);
  const { id: student, files } = page.student!;
  const { item, deduction, lines } = rival;
  const which = { student, comment: comment.id, basedOn: comment.versions };
  const text = comment.saved ? (rival.note ?? "") : rival.text;
  page.act({ kind: "edit-comment", ...which, text, item, deduction });
  const hasMoved = lines && JSON.stringify(lines) !== JSON.stringify(comment.lines);
  if (hasMoved) page.act({ kind: "keep-comment", ...which, files, lines });
}

export function SavedRivals({ page, saved }: { page: Page; saved: SavedInUse }): JSX.Element {
  return (
    <Rivals
      page={page}
      rivals={saved.rivals}
      question="This saved comment was changed in two places at once. Which should stand, for everybody who has it?"
      choose={(rival) => keepVersion(page, saved, rival)}
    />
  );
}

/** The versions of a comment that two markers, or two tabs, changed at once. */
function Rivals(props: {
  page: Page;
  rivals: Rival[];
  question?: string;
  choose: (rival: Rival) => void;
}): JSX.Element {
  const { page, question = "This was changed in two places at once. Which should stand?" } = props;
  return (
    <div class="rivals">
      <p class="warn">{question}</p>
      {props.rivals.map((rival) => (
        <div class="rival">
          <p class="account">
            <b>{rival.by}:</b>{" "}
            {rival.removed ? <i>removed it</i> : printable(page.mask.prose(rival.text))}{" "}
            {rival.retired && <i>(retired) </i>}
            {rival.lines && <span class="muted">{placeName(rival.lines, page.mask)} </span>}
            <Cost page={page} remark={rival} />
          </p>
          <Button onClick={() => props.choose(rival)}>Keep this</Button>
        </div>
      ))}
    </div>
  );
}

/** A comment that is not on the disk: being written, put aside, or on its way. */
export function DraftCard(props: { page: Page; draft: Draft; isSent: boolean }): JSX.Element {
  const { page, draft, isSent } = props;
  const isOpen = !isSent && page.editing === draft.id;
  const state = !isSent ? "Draft" : page.session.trouble ? "Not saved yet" : "Saving…";
  return (
    <article class={`comment ${isOpen ? "active" : "unsaved"}`}>
      {!isOpen && (
        <header>
          <Badge tone={state === "Saving…" ? "muted" : "warn"}>{state}</Badge>
          <Cost page={page} remark={remarkOf(draft)} />
          {!isSent && (
            <span class="actions">
              <Button look="quiet" onClick={() => edit(page, draft)}>
                Continue
              </Button>
              <Button look="quiet" onClick={() => discard(page, draft)}>
                Discard
              </Button>
            </span>
          )}
        </header>
      )}
      {!isSent && isAdrift(draft, page.student) && <Adrift page={page} draft={draft} />}
      {isOpen ? (
        <Editor page={page} draft={draft} />
      ) : (
        <p class="account">{page.mask.prose(draft.text)}</p>
      )}
      {!isOpen && draft.problem && !isSent && <p class="bad">{page.mask.prose(draft.problem)}</p>}
    </article>
  );
}

function Adrift({ page, draft }: { page: Page; draft: Draft }): JSX.Element {
  const { subject } = draft;
  const { lines, mask } = page;
  return (
    <>
      <p class="notice warn">
        A regrade replaced the code while you wrote this. Choose its lines in the new code, then put
        it there.
      </p>
      {subject.kind === "new" && subject.lines && (
        <EarlierCode lines={subject.lines} code={subject.code} mask={mask} />
      )}
      <div class="toolbar">
        <Button shortcut={page.editing !== draft.id && "c"} onClick={() => placeDraft(page, draft)}>
          Put it on {lines ? placeName(lines, mask) : "the whole work"}
        </Button>
      </div>
    </>
  );
}
