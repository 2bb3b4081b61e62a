import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { formatPoints } from "../../base/text/points.js";
import { printableLine } from "../../base/text/printable.js";
import type { MarkingStatus, CommentContent } from "../../gradebook/comments/types.js";
import { FirstFew } from "../../ui/fold.js";
import { Badge, type Tone } from "../../ui/text.js";
import type { ClassRow } from "../protocol.js";
import { openStudent } from "./moving.js";
import type { Page } from "./state/page.js";

/** A button that shows its key. */
export function Button(props: {
  onClick: () => void;
  shortcut?: string | false;
  look?: "primary" | "quiet";
  label?: string;
  disabled?: boolean;
  /** A double click on it counts twice. */
  repeats?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const { onClick, shortcut, look, label, disabled, repeats } = props;
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      title={label}
      data-repeats={repeats}
      {...{ onClick, disabled }}
    >
      {props.children}
      {shortcut && <kbd aria-hidden="true">{shortcut}</kbd>}
    </button>
  );
}

const STATUSES: Record<MarkingStatus, [words: string, tone: Tone]> = {
  unmarked: ["Unmarked", "muted"],
  started: ["Started", "accent"],
  again: ["Needs another look", "warn"],
  done: ["Done", "good"],
  none: ["Nothing to mark", "muted"],
};

export function Status({ status }: { status: MarkingStatus }): JSX.Element {
  const [words, tone] = STATUSES[status];
  return <Badge tone={tone}>{words}</Badge>;
}

/** Such as "Style −1". */
export function Cost({ page, remark }: { page: Page; remark: CommentContent }): JSX.Element | null {
  const { item, deduction } = remark;
  if (item === undefined) return null;
  const title = page.view.rubric.find(({ id }) => id === item)?.title ?? `${item} (gone)`;
  return (
    <Badge tone={deduction ? "bad" : "muted"}>
      {deduction ? `${title} −${formatPoints(deduction)}` : title}
    </Badge>
  );
}

/** The names of the first few students, each of which opens that student. */
export function StudentLinks({ page, rows }: { page: Page; rows: ClassRow[] }): JSX.Element {
  return (
    <FirstFew items={rows} shown={8}>
      {(row) => (
        <button class="link" onClick={() => openStudent(page, row)}>
          {printableLine(page.roll.nameOf(row.id))}
        </button>
      )}
    </FirstFew>
  );
}

/** It opens with the focus on `[data-first]`, and gives the focus back when it closes. */
export function Modal(props: {
  page: Page;
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => props.page.set({ dialog: undefined, editing: undefined });
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    element.querySelector<HTMLElement>("[data-first]")?.focus();
    return () => element.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={props.wide ? "wide" : undefined}
      aria-label={props.title}
      onCancel={close}
      // The second half of a double click on what opened it is no wish to close it.
      onMouseDown={({ target, detail }) => target === dialog.current && detail < 2 && close()}
    >
      <header>
        <h2>{props.title}</h2>
        <Button look="quiet" shortcut="Esc" onClick={close}>
          Close
        </Button>
      </header>
      <div class="content">{props.children}</div>
    </dialog>
  );
}

export function onSubmit(run: () => void): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    run();
  };
}
