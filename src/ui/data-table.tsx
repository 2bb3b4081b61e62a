import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useKeptState, usePlace } from "./place.js";
import { useEverything } from "./printing.js";
import { naturalOrder } from "./search.js";

export interface Column<Row> {
  /** Names the column in a sort, and so in the address. It does not start with "-". */
  key: string;
  heading: string;
  cell: (row: Row) => ComponentChildren;
  /** Without it the column cannot be sorted. Null comes last in either direction. */
  sortBy?: (row: Row) => string | number | null;
  numeric?: boolean;
  class?: string;
}

export interface DataTableProps<Row> {
  /** What the table is, for a screen reader. */
  label: string;
  columns: Column<Row>[];
  /** In the order shown, which `sortRows` gives. */
  rows: readonly Row[];
  rowKey: (row: Row) => string;
  /** A column's key, with "-" before it for descending order. */
  sort?: string;
  onSort?: (sort: string) => void;
  /** The key of a row that is drawn even if the reader has not scrolled to it. */
  reach?: string;
}

const ROWS_AT_A_TIME = 60;
/** With more columns than this, a table fits on paper only with its headings upright. */
const MOST_LEVEL_HEADINGS = 9;

export function sortRows<Row>(rows: readonly Row[], columns: Column<Row>[], sort = ""): Row[] {
  const direction = sort.startsWith("-") ? -1 : 1;
  const sortBy = columns.find(({ key }) => key === sort.replace(/^-/, ""))?.sortBy;
  if (!sortBy) return [...rows];
  return rows.toSorted((first, second) => {
    const [a, b] = [sortBy(first), sortBy(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const isNumeric = typeof a === "number" && typeof b === "number";
    return direction * (isNumeric ? a - b : naturalOrder(String(a), String(b)));
  });
}

/**
 * A table whose headings and first column stay in view, and whose headings repeat on paper.
 * Rows are added as the reader scrolls towards them.
 */
export function DataTable<Row>(props: DataTableProps<Row>): JSX.Element {
  const { label, columns, rows, rowKey, sort, onSort } = props;
  const [count, setCount] = useKeptState(`${label} rows`, ROWS_AT_A_TIME);
  const reached = rows.findIndex((row) => rowKey(row) === props.reach);
  useLayoutEffect(() => setCount(Math.max(count, reached + 1)), [reached]);
  const shown = useEverything() ? rows : rows.slice(0, count);
  const frame = useRef<HTMLDivElement>(null);
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (count >= rows.length) return;
    const observer = new IntersectionObserver(
      (seen) => {
        // `reach` may have added more rows since this observer was made.
        if (seen.some(({ isIntersecting }) => isIntersecting))
          setCount((now) => Math.max(now, 2 * count));
      },
      { root: frame.current, rootMargin: "600px" },
    );
    observer.observe(end.current!);
    return () => observer.disconnect();
  }, [count, rows.length]);
  // Another order or another choice of rows is read from its top.
  const firstKey = rows.slice(0, 1).map(rowKey)[0];
  useLayoutEffect(() => void frame.current!.scrollTo({ top: 0 }), [sort, rows.length, firstKey]);
  const scrolled = usePlace(label, () => ({
    top: frame.current!.scrollTop,
    left: frame.current!.scrollLeft,
  }));
  useLayoutEffect(() => scrolled && frame.current!.scrollTo(scrolled), []);

  const classOf = (column: Column<Row>): string | undefined =>
    [column.numeric && "number", column.class].filter(Boolean).join(" ") || undefined;
  const orderOf = ({ key }: Column<Row>): "ascending" | "descending" | undefined =>
    sort === key ? "ascending" : sort === `-${key}` ? "descending" : undefined;
  return (
    <div class={`data-table${columns.length > MOST_LEVEL_HEADINGS ? " crowded" : ""}`} ref={frame}>
      <table aria-label={label} aria-rowcount={rows.length + 1}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th scope="col" class={classOf(column)} aria-sort={orderOf(column)}>
                {onSort && column.sortBy ? (
                  <button onClick={() => onSort((sort === column.key ? "-" : "") + column.key)}>
                    <span>{column.heading}</span>
                  </button>
                ) : (
                  <span>{column.heading}</span>
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr key={rowKey(row)} data-key={rowKey(row)}>
              {columns.map((column) => (
                <td class={classOf(column)}>{column.cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <div class="end" ref={end} />
    </div>
  );
}
