import type { JSX } from "preact";
import { printableLine } from "../../../base/text/printable.js";
import type { Tone } from "../../../ui/text.js";
import { undo, writeComment } from "../commenting.js";
import { Button, Status } from "../controls.js";
import { toggleNames } from "../keys.js";
import { openNextUnmarked, stepStudent } from "../moving.js";
import type { Page, Pane } from "../state/page.js";

export function Header({ page }: { page: Page }): JSX.Element {
  const { view, row, roll } = page;
  const { done, total, markers } = view.progress;
  const own = markers.find(({ name }) => name === view.marker);
  const [saving, tone] = savingState(page);
  return (
    <header class="top">
      <nav class="who" aria-label="Students">
        <Button repeats look="quiet" label="Previous student" onClick={() => stepStudent(page, -1)}>
          ←
        </Button>
        <Button repeats look="quiet" label="Next student" onClick={() => stepStudent(page, 1)}>
          →
        </Button>
        <h1>
          <Button look="quiet" shortcut="/" onClick={() => page.set({ dialog: "students" })}>
            <span>{row ? printableLine(roll.nameOf(row.id)) : "Find a student"}</span>
          </Button>
        </h1>
        {row && <Status status={row.status} />}
      </nav>
      <span class={`saving ${tone}`} role="status">
        {saving}
      </span>
      <div class="tools">
        <Button look="quiet" onClick={() => page.set({ dialog: "progress" })}>
          <span class="tally">
            <span>
              {done} of {total} marked
              <span class="muted">
                {" · "}
                {own?.share
                  ? `your share ${own.share.done} of ${own.share.total}`
                  : `${own?.done ?? 0} by you`}
              </span>
            </span>
            <progress value={done} max={total || 1} aria-hidden="true" />
          </span>
        </Button>
        <Button repeats look="quiet" shortcut="n" onClick={() => openNextUnmarked(page)}>
          Next unmarked
        </Button>
        <Button
          look="quiet"
          shortcut="u"
          label={view.undo && `Undo: ${view.undo}`}
          disabled={!view.undo}
          onClick={() => undo(page)}
        >
          Undo
        </Button>
        <Button repeats look="quiet" shortcut="h" onClick={() => toggleNames(page)}>
          {page.hidesNames ? "Show names" : "Hide names"}
        </Button>
        <span class="with-keyboard">
          <Button look="quiet" shortcut="?" onClick={() => page.set({ dialog: "help" })}>
            Keys
          </Button>
        </span>
      </div>
    </header>
  );
}

function savingState({ session }: Page): [string, Tone] {
  const isWaiting = session.outbox.all().length > 0;
  if (session.trouble) return [isWaiting ? "Not saved" : "No server", "bad"];
  if (isWaiting) return ["Saving…", "muted"];
  if (session.refused.all().length > 0) return ["Not saved", "bad"];
  if (session.hasUnsent) return ["Draft", "warn"];
  return [session.hasStored ? "Saved" : "", "good"];
}

export function PaneTabs({ page }: { page: Page }): JSX.Element {
  const failed = page.student?.result.checks.filter(({ status }) => status === "failed").length;
  const tab = (pane: Pane, words: string): JSX.Element => (
    <button class="quiet" aria-pressed={page.pane === pane} onClick={() => page.set({ pane })}>
      {words}
    </button>
  );
  return (
    <nav class="tabs" aria-label="Panes">
      {tab("checks", failed ? `Checks (${failed})` : "Checks")}
      {tab("code", "Code")}
      {tab("marks", "Marks")}
      <Button look="primary" onClick={() => writeComment(page)}>
        Comment
      </Button>
    </nav>
  );
}
