import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { plural } from "../../../base/text/plural.js";
import { formatPoints } from "../../../base/text/points.js";
import { go, useAddress } from "../../../ui/address.js";
import { DataTable, sortRows } from "../../../ui/data-table.js";
import { FirstFew } from "../../../ui/fold.js";
import { mount } from "../../../ui/mount.js";
import { matcher } from "../../../ui/search.js";
import { SearchBox } from "../../../ui/search-box.js";
import type { TermStudent } from "../../term/types.js";
import { columnsOf } from "./columns.js";
import type { TermPageData } from "./page.js";

const FILTERS: { key: string; label: string; test: (student: TermStudent) => boolean }[] = [
  { key: "", label: "Everyone", test: () => true },
  { key: "used", label: "Used late days", test: (one) => one.lateDaysLeft < one.lateDays },
  {
    key: "spent",
    label: "No late days left",
    test: (one) => one.lateDays > 0 && !one.lateDaysLeft,
  },
  {
    key: "penalty",
    label: "Has a late penalty",
    test: ({ marks }) =>
      Object.values(marks).some((mark) => mark.soFar !== null && mark.latePenalty > 0),
  },
  {
    key: "open",
    label: "Lacks a mark",
    test: ({ marks }) =>
      Object.values(marks).some(({ status }) => status !== "final" && status !== "excused"),
  },
];

function TermPage({ data }: { data: TermPageData }): JSX.Element {
  const { title, assignments, students, lateDays } = data;
  const hasExtra = students.some((student) => student.lateDays > lateDays);
  return (
    <main>
      <h1>{title}</h1>
      <p class="muted">
        {plural(students.length, "student")}, {plural(assignments.length, "assignment")}.
        {lateDays > 0 &&
          ` Each student has ${plural(lateDays, "late day")}${hasExtra ? " or more" : ""}, spent in the order of the deadlines before any penalty.`}
      </p>
      {data.attention.length > 0 && <Attention lists={data.attention} />}
      <Marks data={data} />
      <Assignments data={data} />
    </main>
  );
}

function Attention({ lists }: { lists: TermPageData["attention"] }): JSX.Element {
  return (
    <section class="card attention">
      <h2>Needs your attention</h2>
      {lists.map(({ title, lines, cure }) => (
        <div>
          <h3>{title}</h3>
          <FirstFew items={lines} shown={4}>
            {(line) => <p>{line}</p>}
          </FirstFew>
          {cure && <p class="muted">{cure}</p>}
        </div>
      ))}
    </section>
  );
}

function Marks({ data }: { data: TermPageData }): JSX.Element {
  const { search = "", show = "", sort } = useAddress();
  const columns = useMemo(() => columnsOf(data), [data]);
  const filters = FILTERS.map((one) => ({ ...one, rows: data.students.filter(one.test) }));
  const matches = matcher(search);
  const chosen = filters.find(({ key }) => key === show) ?? filters[0]!;
  const rows = chosen.rows.filter(({ id, name, marks }) =>
    matches([name, id, ...Object.values(marks).map((mark) => mark.id ?? "")].join(" ")),
  );
  return (
    <section class="card">
      <h2>Marks</h2>
      <div class="toolbar screen-only">
        <SearchBox label="Search by name or id" />
        <select
          aria-label="Show"
          value={chosen.key}
          onChange={(event) => go({ show: event.currentTarget.value })}
        >
          {filters
            .filter((one) => one.rows.length > 0 || one === chosen)
            .map(({ key, label, rows }) => (
              <option value={key}>{`${label} (${rows.length})`}</option>
            ))}
        </select>
      </div>
      <p class="muted" role="status">
        {rows.length < data.students.length &&
          `Showing ${rows.length} of ${plural(data.students.length, "student")}.`}
      </p>
      <DataTable
        label="Marks"
        columns={columns}
        rows={sortRows(rows, columns, sort)}
        rowKey={({ id }) => id}
        sort={sort}
        onSort={(next) => go({ sort: next })}
      />
    </section>
  );
}

function Assignments({ data }: { data: TermPageData }): JSX.Element {
  const rows = data.assignments.map((assignment) => {
    const marks = data.students.map((student) => student.marks[assignment.name]!);
    const finals = marks.flatMap(({ final }) => final ?? []);
    const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);
    const mean =
      finals.length > 0 ? formatPoints(sum(finals) / finals.length, assignment.outOf) : "";
    const days = sum(marks.map(({ lateDaysUsed }) => lateDaysUsed));
    return { ...assignment, count: finals.length, mean, days };
  });
  return (
    <section class="card assignments">
      <h2>Assignments</h2>
      <DataTable
        label="Assignments"
        rows={rows}
        rowKey={({ name }) => name}
        columns={[
          { key: "name", heading: "Name", cell: ({ name, page }) => <a href={page}>{name}</a> },
          { key: "title", heading: "Title", cell: ({ title }) => title },
          { key: "due", heading: "Due", class: "due", cell: ({ deadline }) => deadline },
          { key: "rule", heading: "Late work", class: "rule", cell: ({ lateRule }) => lateRule },
          { key: "count", heading: "Final marks", numeric: true, cell: ({ count }) => count },
          { key: "mean", heading: "Mean", numeric: true, cell: ({ mean }) => mean },
          {
            key: "outOf",
            heading: "Out of",
            numeric: true,
            cell: (row) => formatPoints(row.outOf),
          },
          { key: "days", heading: "Late days used", numeric: true, cell: ({ days }) => days },
        ]}
      />
    </section>
  );
}

mount(TermPage);
