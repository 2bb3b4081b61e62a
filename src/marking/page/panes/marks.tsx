import type { JSX } from "preact";
import { plural } from "../../../base/text/plural.js";
import { printable } from "../../../base/text/printable.js";
import { MarkBreakdown } from "../../../gradebook/reports/student/mark-breakdown.js";
import { headline } from "../../../gradebook/reports/student/mark-lines.js";
import { Fold } from "../../../ui/fold.js";
import { Badge } from "../../../ui/text.js";
import type { Conflict, StudentView } from "../../protocol.js";
import { finishStudent, setDone } from "../commenting.js";
import { Button, StudentLinks } from "../controls.js";
import type { Page } from "../state/page.js";
import { Points } from "./points.js";
import { SavedList } from "./saved-list.js";

interface Props {
  page: Page;
  student: StudentView;
}

const CURES: Record<Conflict["on"], string> = {
  points: "Type the points to settle it.",
  comment: "Keep one version of the comment to settle it.",
  decision: "Override or excuse to settle it.",
};

export function MarksPane({ page, student }: Props): JSX.Element {
  const { mark, done, conflicts, remarks } = student;
  const { figure } = headline(student.result, mark);
  const isDone = page.row?.status === "done";
  const { prose } = page.mask;
  return (
    <aside class="marks" aria-label="Marks">
      <section>
        <h2>Rubric</h2>
        {mark.rubric.length === 0 && (
          <p class="muted">There is none, so comments cost no points.</p>
        )}
        {mark.rubric.map(({ id }, index) => (
          <Points key={id} {...{ page, student, index }} />
        ))}
        {conflicts.map(({ title, sides, on }) => (
          <div class="notice warn conflict">
            <b>{title}</b>
            {sides.map((side) => (
              <p>{printable(prose(side))}</p>
            ))}
            <p class="muted">{CURES[on]}</p>
          </div>
        ))}
        <div class="finish">
          <Button
            look={isDone ? undefined : "primary"}
            shortcut="d"
            onClick={() => finishStudent(page)}
          >
            Done, and next
          </Button>
          {done && (
            <p class="muted">
              {done.isCurrent ? "Done by" : "Earlier work was marked by"} {done.by}{" "}
              <Button look="quiet" onClick={() => setDone(page, false)}>
                Reopen
              </Button>
            </p>
          )}
        </div>
        <Finished page={page} />
      </section>
      <SavedList page={page} student={student} />
      <section>
        <h2>
          {mark.status === "unmarked" ? "Mark so far" : "Mark"} <span class="total">{figure}</span>
        </h2>

        <p class="toolbar">
          {remarks.map((remark) => (
            <Badge tone="warn">{prose(remark)}</Badge>
          ))}
        </p>
        <Fold summary="How it adds up">
          {() => <MarkBreakdown mark={{ ...mark, comment: "" }} terms={student.terms} />}
        </Fold>
        <Button shortcut="o" onClick={() => page.set({ dialog: "decisions" })}>
          Override, excuse, history
        </Button>
      </section>
    </aside>
  );
}

/** What is left to do, once the marker has nobody more to mark. */
function Finished({ page }: { page: Page }): JSX.Element | null {
  const { progress, marker } = page.view;
  const { share } = progress.markers.find(({ name }) => name === marker) ?? {};
  const isAll = progress.total > 0 && progress.done === progress.total;
  if (!isAll && (!share || share.done < share.total)) return null;
  const withheld = page.roll.rows.filter(
    (row) => row.isWithheld && (isAll || row.share === marker),
  );
  if (withheld.length > 0) {
    return (
      <div class="notice warn finished">
        Nothing {!isAll && "in your share "}is left to mark here, but there is no final mark yet for{" "}
        {plural(withheld.length, "student")}:
        <p class="holders">
          <StudentLinks page={page} rows={withheld} />
        </p>
      </div>
    );
  }
  const { site, reportCommand } = page.session.opening;
  return isAll ? (
    <p class="notice good finished">
      Everybody is marked.{" "}
      {site ? (
        <a href={site.home}>Go on to release the marks.</a>
      ) : (
        <>
          <code>{reportCommand}</code> writes the feedback.
        </>
      )}
    </p>
  ) : (
    <p class="notice good finished">Your share is marked.</p>
  );
}
