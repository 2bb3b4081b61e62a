import type { JSX } from "preact";
import { formatPoints } from "../../../../base/text/points.js";
import { printableLine } from "../../../../base/text/printable.js";
import { go, type Address } from "../../../../ui/address.js";
import { DataTable, type Column } from "../../../../ui/data-table.js";
import type { ClassData, StudentRow } from "../types.js";
import type { Filter } from "./filters.js";
import { StudentLink } from "./student-link.js";

/** The mark comes before the parts, so that no number of parts can push it out of view. */
export function columnsOf({ rows, parts, maxScore, outOf }: ClassData): Column<StudentRow>[] {
  const figure = (points: number | null, maximum: number, sign: string | false = ""): string =>
    points === null ? "–" : formatPoints(points, maximum) + (sign || "");
  const hasNames = rows.some(({ id, name }) => name !== id);
  const columns: (Column<StudentRow> | false)[] = [
    {
      key: "id",
      heading: hasNames ? "Id" : "Student",
      cell: ({ id }) => <StudentLink id={id} words={id} />,
      sortBy: ({ id }) => id,
      class: "who",
    },
    hasNames && {
      key: "name",
      heading: "Name",
      // The id beside it is the link, so that Tab stops once in a row.
      cell: ({ id, name }) => (
        <span class="opens" onClick={() => go({ student: id })}>
          {printableLine(name)}
        </span>
      ),
      sortBy: ({ name }) => name,
      class: "who",
    },
    {
      key: "mark",
      heading: `Mark\n/${formatPoints(outOf)}`,
      cell: ({ mark, awaitsRubric }) => <b>{figure(mark, outOf, awaitsRubric && "*")}</b>,
      sortBy: ({ mark }) => mark,
      numeric: true,
    },
    rows.some(({ remarks }) => remarks.length > 0) && {
      key: "remarks",
      heading: "Remarks",
      cell: ({ remarks }) => printableLine(remarks.join(", ")),
      sortBy: ({ remarks }) => remarks.join(", ") || null,
      class: "remarks",
    },
    ...parts.map(({ part, maxPoints }, index): Column<StudentRow> => ({
      key: `part-${part}`,
      // The zero-width spaces let a long camel-case name wrap.
      heading: `${part.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, "\u200b")}\n/${formatPoints(maxPoints)}`,
      cell: ({ parts: { [index]: points = null }, setParts }) => (
        <span class={points !== null && points < maxPoints ? "bad" : undefined}>
          {figure(points, maxPoints, setParts.includes(index) && "†")}
        </span>
      ),
      sortBy: (row) => row.parts[index]!,
      numeric: true,
    })),
    {
      key: "checks",
      heading: `Checks\n/${formatPoints(maxScore)}`,
      cell: ({ score }) => <span class="muted">{figure(score, maxScore)}</span>,
      sortBy: ({ score }) => score,
      numeric: true,
    },
  ];
  return columns.filter((column) => column !== false);
}

export function StudentsTable(props: {
  data: ClassData;
  columns: Column<StudentRow>[];
  filters: Filter[];
  shown: StudentRow[];
  address: Address;
}): JSX.Element {
  const { data, columns, filters, shown, address } = props;
  const narrowing = [{ key: "search", name: "Search" }, ...filters].filter(
    ({ key }) => address[key],
  );
  const footnotes = [
    shown.some(({ awaitsRubric }) => awaitsRubric) && "* So far: rubric items are still unmarked.",
    shown.some(({ setParts }) => setParts.length > 0) && "† Set by the instructor.",
    "Checks is the score before weights, overrides, the rubric and lateness.",
  ];
  return (
    <section class="card" id="students">
      <h2>
        Students{" "}
        <small class="muted" role="status">
          {narrowing.length > 0 ? `${shown.length} of ${data.rows.length}` : data.rows.length}
        </small>
      </h2>
      <div class="toolbar filters screen-only">
        {filters.map((filter) => (
          <FilterMenu filter={filter} chosen={address[filter.key]} />
        ))}
        {narrowing.length > 0 && (
          <button onClick={() => go(Object.fromEntries(narrowing.map(({ key }) => [key, ""])))}>
            Show all
          </button>
        )}
      </div>
      <p class="print-only muted">
        {narrowing.map(({ key, name }) => `${name}: ${address[key]}`).join("; ")}
      </p>
      <DataTable
        label="Students"
        columns={columns}
        rows={shown}
        rowKey={({ id }) => id}
        reach={address.student}
        sort={address.sort}
        onSort={(sort) => go({ sort }, { replace: true })}
      />
      {shown.length === 0 && <p class="notice">No student matches.</p>}
      <p class="muted footnote">{footnotes.filter(Boolean).join(" ")}</p>
    </section>
  );
}

function FilterMenu(props: { filter: Filter; chosen?: string }): JSX.Element | null {
  const { filter, chosen = "" } = props;
  // An address from before a regrade may name an option that nobody is under any more.
  const options = [...new Set([...filter.options.keys(), chosen])].filter(Boolean);
  if (options.length === 0) return null;
  return (
    <select
      aria-label={filter.name}
      class={chosen ? "chosen" : undefined}
      value={chosen}
      onChange={(event) => go({ [filter.key]: event.currentTarget.value })}
    >
      <option value="">{filter.name}: all</option>
      {options.map((option) => (
        <option value={option}>
          {filter.name}: {option} ({filter.options.get(option)?.size ?? 0})
        </option>
      ))}
    </select>
  );
}
