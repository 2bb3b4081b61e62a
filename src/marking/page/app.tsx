import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { readAddress } from "../../ui/address.js";
import { DecisionsDialog } from "./dialogs/decisions.js";
import { HelpDialog } from "./dialogs/help.js";
import { OffersDialog } from "./dialogs/offers.js";
import { ProgressDialog } from "./dialogs/progress.js";
import { SavedDialog } from "./dialogs/saved.js";
import { StudentsDialog } from "./dialogs/students.js";
import { neighbour, nextUnmarked, openStudent } from "./moving.js";
import { Alerts } from "./panes/alerts.js";
import { ChecksPane } from "./panes/checks.js";
import { CodePane } from "./panes/code.js";
import { Header, PaneTabs } from "./panes/header.js";
import { MarksPane } from "./panes/marks.js";
import type { Page } from "./state/page.js";

const DIALOGS = {
  students: StudentsDialog,
  saved: SavedDialog,
  decisions: DecisionsDialog,
  progress: ProgressDialog,
  help: HelpDialog,
  offers: OffersDialog,
};

export function App({ page }: { page: Page }): JSX.Element {
  if (page.session.view) return <Workspace page={page} />;
  return (
    <>
      <Alerts page={page} />
      <p class="empty">Opening the class…</p>
    </>
  );
}

function Workspace({ page }: { page: Page }): JSX.Element {
  const { view, row, student, roll, session } = page;
  useLayoutEffect(() => {
    const first = !readAddress().student && (nextUnmarked(page) ?? roll.rows[0]);
    if (first) openStudent(page, first, { replace: true });
    if (!row) return;
    if (readAddress().student !== row.key) openStudent(page, row, { replace: true });
    const next = student ? [nextUnmarked(page), neighbour(page, 1), neighbour(page, -1)] : [];
    session.watch(
      row.id,
      next.flatMap((one) => one?.id ?? []),
    );
  });
  useLayoutEffect(() => page.presses.waitAgain(), [student?.id, student?.files]);
  // Work may arrive late, and must not take the focus from where the marker has since put it.
  const focusBefore = useMemo(() => document.activeElement, [row?.id, page.editing, page.dialog]);
  const hasFocusMoved = ![focusBefore, document.body].includes(document.activeElement);
  useLayoutEffect(() => {
    if (page.dialog || page.editing || hasFocusMoved) return;
    document.querySelector("main")?.focus({ preventScroll: true });
  }, [student?.id, page.editing, page.dialog]);
  const title = [row && roll.nameOf(row.id), `Marking ${view.title}`].filter(Boolean).join(" · ");
  useEffect(() => void (document.title = title), [title]);

  const Dialog = page.dialog && DIALOGS[page.dialog];
  return (
    <>
      <Header page={page} />
      <Alerts page={page} />
      {student ? (
        <div class="panes" data-pane={page.pane} key={student.id}>
          <CodePane page={page} student={student} />
          <MarksPane page={page} student={student} />
          <ChecksPane page={page} student={student} />
        </div>
      ) : (
        <p class="empty">{whyEmpty(page)}</p>
      )}
      <PaneTabs page={page} />
      {Dialog && <Dialog page={page} />}
      <div class="toast" role="status">
        {page.toast && <span>{page.toast}</span>}
      </div>
    </>
  );
}

function whyEmpty({ view, row, session }: Page): string {
  if (view.rows.length === 0) return "This class has no students.";
  if (!row) return "Nobody in this class is at this address. Press / to find a student.";
  return session.trouble ? "This student's work will appear when the server is back." : "";
}
