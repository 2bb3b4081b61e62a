import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { printableLine } from "../../../base/text/printable.js";
import { matcher } from "../../../ui/search.js";
import { applySaved, discard, isAdrift, offeredSaved, submit } from "../commenting.js";
import { Button, Cost, onSubmit } from "../controls.js";
import type { Draft, NewComment } from "../state/drafts.js";
import type { Page } from "../state/page.js";

const MOST_SUGGESTED = 4;
const SUBMIT_KEY = navigator.userAgent.includes("Mac") ? "⌘ ↵" : "Ctrl ↵";

/** Each keystroke goes into the draft, and so into the browser's storage. */
export function Editor({ page, draft }: { page: Page; draft: Draft }): JSX.Element {
  const { subject, text, item, points, problem } = draft;
  const { rubric } = page.view;
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    field.current!.focus({ preventScroll: true });
    field.current!.setSelectionRange(text.length, text.length);
    field.current!.closest("article")!.scrollIntoView({ block: "nearest" });
  }, []);
  const update = (changes: Partial<Draft>): void =>
    page.session.drafts.set(draft.id, { ...draft, problem: undefined, ...changes });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    const target = event.target as HTMLElement;
    const suggestion = event.key === "ArrowDown" && suggestionBelow(target);
    if (suggestion) suggestion.focus();
    else if (event.key === "Escape") page.set({ editing: undefined });
    else if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    // On a suggestion, the text is only what found it.
    else if (target.closest(".suggestions")) target.click();
    else submit(page, draft);
    event.preventDefault();
  };
  const isNote = subject.kind === "comment" && subject.isNote;
  const noted = isNote && page.student?.comments.find(({ id }) => id === subject.comment);
  return (
    <form class="editor" onSubmit={onSubmit(() => submit(page, draft))} onKeyDown={onKeyDown}>
      {noted && <p class="account">{page.mask.prose(noted.text)}</p>}
      <textarea
        ref={field}
        data-first
        aria-label={isNote ? "Note for this student" : "Comment"}
        placeholder={isNote ? "A note for this student alone" : "What the student will read"}
        rows={3}
        value={text}
        onInput={(event) => update({ text: event.currentTarget.value })}
      />
      <div class="toolbar">
        {rubric.length > 0 && !isNote && (
          <>
            <label>
              Points off{" "}
              <input
                class="figure"
                inputMode="decimal"
                autoComplete="off"
                placeholder="0"
                value={points}
                onInput={(event) =>
                  update({ points: event.currentTarget.value, item: item || rubric[0]!.id })
                }
              />
            </label>
            <select
              aria-label="Rubric item"
              value={item}
              onChange={(event) => update({ item: event.currentTarget.value })}
            >
              <option value="">No rubric item</option>
              {rubric.map(({ id, title }) => (
                <option value={id}>{title}</option>
              ))}
            </select>
          </>
        )}
        {subject.kind === "new" && (
          <label>
            <input
              type="checkbox"
              checked={subject.isReusable}
              onChange={() => update({ subject: { ...subject, isReusable: !subject.isReusable } })}
            />{" "}
            Keep for reuse
          </label>
        )}
        <span class="actions">
          <button class="primary">
            Save<kbd aria-hidden="true">{SUBMIT_KEY}</kbd>
          </button>
          <Button look="quiet" onClick={() => discard(page, draft)}>
            Discard
          </Button>
        </span>
      </div>
      {problem && (
        <p class="bad" role="alert">
          {page.mask.prose(problem)}
        </p>
      )}
      {subject.kind === "new" && !isAdrift(draft, page.student) && (
        <Suggestions page={page} draft={draft} subject={subject} />
      )}
    </form>
  );
}

/** The first suggestion from the end of the text, and the next one from a suggestion. */
function suggestionBelow(from: HTMLElement): HTMLElement | null {
  if (from.closest(".suggestions")) return from.nextElementSibling as HTMLElement | null;
  const isAtEnd = from instanceof HTMLTextAreaElement && from.selectionStart === from.value.length;
  return isAtEnd ? from.form!.querySelector(".suggestions button") : null;
}

/** Saved comments with the words typed so far, which also reaches those that have no number. */
function Suggestions(props: { page: Page; draft: Draft; subject: NewComment }): JSX.Element | null {
  const { page, draft, subject } = props;
  const matches = matcher(draft.text);
  const found = offeredSaved(page).filter(({ text }) => matches(text));
  if (found.length === 0) return null;
  return (
    <div class="suggestions">
      <span class="muted">
        Or apply a saved comment <kbd aria-hidden="true">↓</kbd>
      </span>
      {found.slice(0, MOST_SUGGESTED).map((saved) => (
        <Button
          key={saved.id}
          look="quiet"
          onClick={() => {
            applySaved(page, saved, subject);
            discard(page, draft);
          }}
        >
          <span class="one-line">{printableLine(page.mask.prose(saved.text))}</span>
          <Cost page={page} remark={saved} />
        </Button>
      ))}
    </div>
  );
}
