import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Finding } from "../../../base/failure.js";
import { printable, printableLine } from "../../../base/text/printable.js";
import type { Lines } from "../../../gradebook/comments/types.js";
import type { ListedFile } from "../../../gradebook/reports/student/shown-files.js";
import { CodeFile } from "../../../ui/code-view.js";
import { printableLines } from "../../../ui/highlight.js";
import type { Tone } from "../../../ui/text.js";
import type { StudentView } from "../../protocol.js";
import { writeComment } from "../commenting.js";
import { Button } from "../controls.js";
import { blamedLines } from "../moving.js";
import { isBlank, type Draft } from "../state/drafts.js";
import type { Page } from "../state/page.js";
import { CommentCard, DraftCard } from "./comment.js";
import { placeName, shortRule } from "./places.js";

interface Props {
  page: Page;
  student: StudentView;
}

/** What stands under some lines, or without them above the code. */
interface Card {
  lines?: Lines;
  view: JSX.Element;
}

export function CodePane({ page, student }: Props): JSX.Element {
  const cards = cardsOf(page, student);
  const { lines, mask } = page;
  return (
    <main tabIndex={-1} aria-label="Code">
      <div class="above">
        <Partners page={page} student={student} />
        {student.notes.map((note) => (
          <p class="notice">{printable(mask.prose(note))}</p>
        ))}
        {student.mark.comment && (
          <article class="comment">
            <header>
              <b>From a rubric sheet</b>
            </header>
            <p class="account">{printable(mask.prose(student.mark.comment))}</p>
          </article>
        )}
        {cards.flatMap((card) => (card.lines ? [] : card.view))}
        {student.code.length === 0 && <p class="empty">There is no code to read.</p>}
      </div>
      {student.code.map((file) => (
        <File key={file.path} {...{ page, student, cards, ...file }} />
      ))}
      <footer class="choice">
        <span aria-live="polite">{lines ? placeName(lines, mask) : "The whole work"}</span>
        {lines && (
          <Button look="quiet" shortcut="Esc" onClick={() => page.choose(undefined)}>
            Clear
          </Button>
        )}
        <Button shortcut="c" onClick={() => writeComment(page)}>
          Comment
        </Button>
      </footer>
    </main>
  );
}

function Partners({ page, student }: Props): JSX.Element | null {
  const { rows, nameOf } = page.roll;
  const { id, sharedFrom } = student;
  const partners = rows.filter((row) => row.work === page.row!.work && row.id !== id);
  const sentences = [
    sharedFrom !== undefined && `This is group work from ${nameOf(sharedFrom)}.`,
    partners.length > 0 &&
      `Comments and rubric marks also go to ${partners.map((row) => nameOf(row.id)).join(", ")}.`,
  ].filter(Boolean);
  return sentences.length > 0 ? <p class="notice">{printable(sentences.join(" "))}</p> : null;
}

function cardsOf(page: Page, student: StudentView): Card[] {
  const { drafts, outbox } = page.session;
  const unsaved = [
    ...outbox.all().flatMap(({ draft }) => (draft ? { draft, isSent: true } : [])),
    ...drafts
      .all()
      .filter((draft) => draft.id === page.editing || !isBlank(draft))
      .map((draft) => ({ draft, isSent: false })),
  ].filter(({ draft: { subject } }) => subject.kind !== "saved" && subject.student === student.id);
  const editedIn = ({ subject }: Draft): string | false =>
    subject.kind === "comment" && subject.comment;
  const placeOf = (draft: Draft): Lines | undefined => {
    const { subject } = draft;
    if (subject.kind === "new") return subject.files === student.files ? subject.lines : undefined;
    return student.comments.find(({ id }) => id === editedIn(draft))?.lines;
  };
  return [
    ...student.comments
      .filter(({ id }) => !unsaved.some(({ draft }) => editedIn(draft) === id))
      .map((comment) => ({
        lines: comment.lines,
        view: <CommentCard key={comment.id} page={page} comment={comment} />,
      })),
    ...unsaved.map(({ draft, isSent }) => ({
      lines: placeOf(draft),
      view: <DraftCard key={`${draft.id} ${isSent}`} {...{ page, draft, isSent }} />,
    })),
  ];
}

function File(props: Props & ListedFile & { cards: Card[] }): JSX.Element {
  const { page, student, path, text, aside } = props;
  const { mask, lines } = page;
  const { typeErrors = [], lint = [] } = page.lookups.review(student) ?? {};
  const isHere = ({ file }: { file: string }): boolean => file === path;
  const last = printableLines(text).length;
  const marked = new Map<number, Tone>();
  const under = new Map<number, ComponentChildren[]>();
  const put = (line: number, view: JSX.Element): void => {
    const at = Math.min(line, last);
    under.set(at, [...(under.get(at) ?? []), view]);
  };
  const flag = ({ line, rule, message }: Finding, tone: Tone): void =>
    put(
      line,
      <p class={`finding ${tone}`}>
        {printable(mask.code(message))} <span class="muted">{shortRule(rule)}</span>
      </p>,
    );
  for (const finding of typeErrors.filter(isHere)) flag(finding, "bad");
  for (const finding of lint.filter(isHere)) flag(finding, "warn");
  for (const card of props.cards) {
    if (card.lines?.file !== path) continue;
    for (let line = card.lines.from; line <= card.lines.to; line++) marked.set(line, "warn");
    put(card.lines.to, card.view);
  }
  for (const { line } of blamedLines(student).filter(isHere)) marked.set(line, "bad");
  const [isOpened, setOpened] = useState(false);
  const isChosen = lines?.file === path;
  useLayoutEffect(() => void (isChosen && setOpened(true)), [isChosen]);
  if (aside && !isOpened && !isChosen && marked.size === 0) {
    return (
      <section class="code-file folded">
        <h3>
          <span>{printableLine(mask.path(path))}</span> <span class="muted">{aside}</span>
          <Button look="quiet" onClick={() => setOpened(true)}>
            Show
          </Button>
        </h3>
      </section>
    );
  }
  return (
    <CodeFile
      path={mask.path(path)}
      text={mask.code(text)}
      marked={marked}
      selected={isChosen ? lines : undefined}
      onSelect={(range) => page.choose({ file: path, ...range })}
      under={(line) => under.get(line)}
    >
      {aside && <span class="muted">{aside}</span>}
    </CodeFile>
  );
}
