import type { JSX } from "preact";
import { formatPoints, sumPoints } from "../../../base/text/points.js";
import type { Column } from "../../../ui/data-table.js";
import type { TermMark, TermStudent } from "../../term/types.js";
import { EXCUSED, latenessPhrases } from "../../wording.js";
import type { TermPageData } from "./page.js";
import { markText } from "./wording.js";

export function columnsOf({ assignments, students }: TermPageData): Column<TermStudent>[] {
  const lateDays: Column<TermStudent> = {
    key: "days",
    heading: "Late days left",
    numeric: true,
    cell: (student) => `${student.lateDaysLeft} of ${student.lateDays}`,
    sortBy: ({ lateDaysLeft }) => lateDaysLeft,
  };
  return [
    {
      key: "student",
      heading: "Student",
      class: "student",
      cell: ({ id, name }) => (
        <>
          {name}
          {name !== id && <small class="muted">{id}</small>}
        </>
      ),
      sortBy: ({ name }) => name,
    },
    {
      key: "total",
      heading: "Total",
      numeric: true,
      cell: (student) => <TotalCell student={student} />,
      sortBy: ({ total, outOf }) => (total === null || outOf === 0 ? total : total / outOf),
    },
    ...(students.some((student) => student.lateDays > 0) ? [lateDays] : []),
    ...assignments.map(({ name, outOf, page }): Column<TermStudent> => ({
      key: `mark:${name}`,
      heading: `${name} (${formatPoints(outOf)})`,
      numeric: true,
      cell: ({ marks }) => <MarkCell mark={marks[name]!} page={page} />,
      sortBy: ({ marks }) => marks[name]!.soFar,
    })),
  ];
}

/** While a mark is lacking, the final ones are added up apart, and never called the total. */
function TotalCell({ student: { total, outOf, marks } }: { student: TermStudent }): JSX.Element {
  if (total !== null) {
    return (
      <>
        <b>{formatPoints(total, outOf)}</b> / {formatPoints(outOf)}
      </>
    );
  }
  const counted = Object.values(marks).filter(({ status }) => status !== "excused");
  if (counted.length === 0) return <span class="muted">excused</span>;
  const known = counted.filter(({ final }) => final !== null);
  const points = sumPoints(known.map(({ final }) => final!));
  const most = sumPoints(known.map((mark) => mark.outOf));
  return (
    <>
      <span class="muted">not known</span>
      {known.length > 0 && (
        <small class="muted">
          {formatPoints(points, most)} / {formatPoints(most)} so far
        </small>
      )}
    </>
  );
}

/** A mark, which leads to the student in their assignment's class page, and what sets it apart. */
function MarkCell({ mark, page }: { mark: TermMark; page: string }): JSX.Element {
  if (mark.id === null) return <span class="muted">{markText(mark)}</span>;
  const lateness = latenessPhrases(mark.late, mark.lateDaysUsed);
  // The link says that a student is excused, and each phrase of the lateness has its own line.
  const remarks = mark.remarks
    .filter((remark) => remark !== EXCUSED)
    .flatMap((remark) => (remark === lateness.join(", ") ? lateness : remark));
  const isCharged = mark.soFar !== null && mark.latePenalty > 0;
  return (
    <>
      <a href={`${page}#${new URLSearchParams({ student: mark.id })}`}>{markText(mark)}</a>
      {remarks.map((remark) => (
        <small class="muted">{remark}</small>
      ))}
      {isCharged && <small class="bad">penalty {formatPoints(mark.latePenalty)}</small>}
    </>
  );
}
