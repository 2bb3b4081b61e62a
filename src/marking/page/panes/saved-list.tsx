import type { JSX } from "preact";
import { printable } from "../../../base/text/printable.js";
import { Badge } from "../../../ui/text.js";
import type { SavedInUse, StudentView } from "../../protocol.js";
import { applySaved, offeredSaved } from "../commenting.js";
import { Button, Cost } from "../controls.js";
import { DIGITS } from "../state/number-keys.js";
import type { Page } from "../state/page.js";

interface Props {
  page: Page;
  student: StudentView;
}

/** The saved comments in the order of their keys, and then those that have none. */
export function SavedList({ page, student }: Props): JSX.Element {
  const offered = offeredSaved(page);
  const { numberKeys } = page.session;
  const free = (digit: string): void => {
    numberKeys.delete(digit);
    numberKeys.dealTo(offered);
  };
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
      {DIGITS.filter((digit) => numberKeys.get(digit)).map((digit) => {
        const saved = offered.find(({ id }) => id === numberKeys.get(digit));
        return saved ? (
          <Saved key={digit} {...{ page, student, saved }} />
        ) : (
          <p key={digit} class="retired-key">
            <kbd>{digit}</kbd> <span class="muted">Retired</span>
            <button class="link" onClick={() => free(digit)}>
              Free the key
            </button>
          </p>
        );
      })}
      {offered.map(
        (saved) =>
          !numberKeys.keyOf(saved) && <Saved key={saved.id} {...{ page, student, saved }} />,
      )}
    </section>
  );
}

function Saved({ page, student, saved }: Props & { saved: SavedInUse }): JSX.Element {
  const hasIt = student.comments.some((one) => one.saved === saved.id);
  return (
    <button class={`quiet saved${hasIt ? " has-it" : ""}`} onClick={() => applySaved(page, saved)}>
      <kbd>{page.session.numberKeys.keyOf(saved) ?? "·"}</kbd>
      <span>
        <span class="two-lines">{printable(page.mask.prose(saved.text))}</span>
        {saved.rivals.length > 0 ? (
          <Badge tone="warn">In conflict</Badge>
        ) : (
          <Cost page={page} remark={saved} />
        )}{" "}
        <small class="muted">
          {hasIt && "✓ here · "}
          {saved.students.length} {saved.students.length === 1 ? "has" : "have"} it
        </small>
      </span>
    </button>
  );
}
