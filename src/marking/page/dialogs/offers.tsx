import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { plural } from "../../../base/text/plural.js";
import { printable, printableLine } from "../../../base/text/printable.js";
import { overlap } from "../../../gradebook/comments/sameness.js";
import type { Comment, Offer, Offers } from "../../../gradebook/comments/types.js";
import { CodeView } from "../../../ui/code-view.js";
import { FirstFew } from "../../../ui/fold.js";
import { Prose } from "../../../ui/text.js";
import { offersFor } from "../commenting.js";
import { Cost, Modal, onSubmit, Status } from "../controls.js";
import { placeName } from "../panes/places.js";
import type { Page } from "../state/page.js";

export function OffersDialog({ page }: { page: Page }): JSX.Element {
  const comment = page.student?.comments.find(({ id }) => id === page.offered);
  const offers = comment && offersFor(page, comment);
  const remarks =
    comment && page.lookups.offers(page.student!, comment)?.filter((one) => !one.students.length);
  return (
    <Modal page={page} title="Give this comment to others" wide>
      {!comment ? (
        <p class="empty">The comment has been removed.</p>
      ) : !offers ? (
        <p class="empty">Looking through the class…</p>
      ) : offers.length === 0 ? (
        !remarks?.length && (
          <p class="empty">Nobody who lacks it wrote the same function or made the same mistake.</p>
        )
      ) : (
        <Preview page={page} comment={comment} offers={offers} />
      )}
      {remarks?.map(({ title }) => (
        <p class="notice warn">{title}.</p>
      ))}
    </Modal>
  );
}

function Preview(props: { page: Page; comment: Comment; offers: Offers[] }): JSX.Element {
  const { page, comment, offers } = props;
  // A comment is seldom about both a function and a mistake, so only the first list starts ticked.
  const { students: first, isPartial } = offers[0]!;
  const [ticked, setTicked] = useState(
    new Set(first.filter((one) => !isPartial && chargesAt(one).length === 0)),
  );
  const tick = (some: readonly Offer[], isTicked: boolean): void =>
    setTicked(
      new Set(isTicked ? [...ticked, ...some] : [...ticked].filter((one) => !some.includes(one))),
    );
  // One who is in two lists gets it once, at the place of the first.
  const shown = offers.flatMap(({ students }) => students).filter((one) => ticked.has(one));
  const chosen = [...new Map(shown.toReversed().map((one) => [one.student, one])).values()];
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => button.current!.focus(), []);

  function apply(): void {
    const targets = chosen.map(({ student, files, lines }) => ({ student, files, lines }));
    const { id, saved, text, item, deduction } = comment;
    const from = { student: page.student!.id, comment: id };
    page.act(
      saved
        ? { kind: "apply-saved", saved, targets }
        : { kind: "create-saved", text, item, deduction, targets, from },
    );
    page.set({ dialog: undefined });
  }
  return (
    <form onSubmit={onSubmit(apply)}>
      <div class="toolbar finder">
        <p class="account">
          {printable(page.mask.prose(comment.text))} <Cost page={page} remark={comment} />
        </p>
        <button ref={button} class="primary" disabled={chosen.length === 0}>
          Give to {plural(chosen.length, "student")}
          <kbd aria-hidden="true">↵</kbd>
        </button>
      </div>
      {offers.map(({ title, students }) => {
        const count = students.filter((one) => ticked.has(one)).length;
        return (
          <section class="alike">
            <label>
              <input
                type="checkbox"
                checked={count === students.length}
                indeterminate={count > 0 && count < students.length}
                onChange={() => tick(students, count < students.length)}
              />
              <b>
                <Prose text={page.mask.code(title)} />
              </b>
              <span class="muted">
                {count} of {students.length}
              </span>
            </label>
            <FirstFew items={students} shown={30}>
              {(offer) => (
                <Other
                  page={page}
                  offer={offer}
                  isTicked={ticked.has(offer)}
                  onTick={(is) => tick([offer], is)}
                />
              )}
            </FirstFew>
          </section>
        );
      })}
    </form>
  );
}

/** The student's comments that cost points at the offered place, perhaps for the same fault. */
function chargesAt({ comments, lines }: Offer): Comment[] {
  return comments.filter((one) => one.deduction && overlap(one.lines, lines));
}

function Other(props: {
  page: Page;
  offer: Offer;
  isTicked: boolean;
  onTick: (isTicked: boolean) => void;
}): JSX.Element {
  const { page, offer, isTicked } = props;
  const { student, lines, preview } = offer;
  const { status } = page.view.rows.find(({ id }) => id === student) ?? {};
  const mask = useMemo(() => page.maskOf(student), [student, page.hidesNames]);
  return (
    <figure class={isTicked ? "excerpt" : "excerpt unticked"}>
      <label>
        <input type="checkbox" checked={isTicked} onChange={() => props.onTick(!isTicked)} />
        {printableLine(page.roll.nameOf(student))}
        {status === "done" && <Status status={status} />}
        <span class="muted">{lines ? placeName(lines, mask) : "the whole work"}</span>
      </label>
      {chargesAt(offer).map((one) => (
        <p class="charged">
          <span class="warn">Has a comment here:</span> {printable(mask.prose(one.text))}{" "}
          <Cost page={page} remark={one} />
        </p>
      ))}
      {preview && lines && (
        <CodeView
          path={lines.file}
          text={mask.code(preview.code.join("\n"))}
          firstLine={preview.from}
          selected={lines}
        />
      )}
    </figure>
  );
}
