import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatPoints } from "../../../base/text/points.js";
import { printableLine } from "../../../base/text/printable.js";
import { matcher } from "../../../ui/search.js";
import type { ClassRow } from "../../protocol.js";
import { Modal, Status } from "../controls.js";
import { hasShare, openStudent } from "../moving.js";
import type { Page } from "../state/page.js";

const FILTERS: Record<string, (row: ClassRow, marker: string) => boolean> = {
  Everybody: () => true,
  "Your share": ({ share }, marker) => share === marker,
  Unmarked: ({ status }) => status === "unmarked" || status === "started",
  "Needs another look": ({ status }) => status === "again",
  Done: ({ status }) => status === "done",
};

export function StudentsDialog({ page }: { page: Page }): JSX.Element {
  const { roll, view, hidesNames } = page;
  const [query, setQuery] = useState("");
  const [filter, setFilter] = useState("Everybody");
  const [at, setAt] = useState(Math.max(0, roll.rows.indexOf(page.row!)));
  const matches = matcher(query);
  const idOf = ({ id }: ClassRow): string => (hidesNames || roll.nameOf(id) === id ? "" : id);
  const rows = roll.rows.filter(
    (row) => FILTERS[filter]!(row, view.marker) && matches(`${roll.nameOf(row.id)} ${idOf(row)}`),
  );
  const current = useRef<HTMLLIElement>(null);
  const reveal = (): void => current.current?.scrollIntoView({ block: "nearest" });
  useLayoutEffect(() => void requestAnimationFrame(reveal), [at]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
    if (step) setAt(Math.max(0, Math.min(at + step, rows.length - 1)));
    else if (event.key === "Enter" && rows[at]) openStudent(page, rows[at]);
    else return;
    event.preventDefault();
  }
  return (
    <Modal page={page} title="Students">
      <div class="toolbar finder">
        <input
          data-first
          role="combobox"
          aria-label="Find a student"
          aria-controls="students"
          aria-expanded
          aria-activedescendant={rows[at]?.key}
          placeholder={hidesNames ? "Number" : "Name or id"}
          autoComplete="off"
          value={query}
          onKeyDown={onKeyDown}
          onInput={(event) => {
            setQuery(event.currentTarget.value);
            setAt(0);
          }}
        />
        <select
          aria-label="Show"
          value={filter}
          onChange={(event) => {
            setFilter(event.currentTarget.value);
            setAt(0);
          }}
        >
          {Object.keys(FILTERS)
            .filter((name) => name !== "Your share" || hasShare(page))
            .map((name) => (
              <option value={name}>{name}</option>
            ))}
        </select>
      </div>
      <ul id="students" role="listbox" aria-label="Students">
        {rows.map((row, index) => (
          <li
            key={row.key}
            id={row.key}
            ref={index === at ? current : undefined}
            role="option"
            aria-selected={index === at}
            onClick={() => openStudent(page, row)}
          >
            <span class="one-line">
              {printableLine(roll.nameOf(row.id))}{" "}
              <span class="muted">{printableLine(idOf(row))}</span>
            </span>
            <span class="muted">{row.share}</span>
            <Status status={row.status} />
            <span class="number">{row.mark === null ? "–" : formatPoints(row.mark)}</span>
          </li>
        ))}
      </ul>
      {rows.length === 0 && <p class="empty">Nobody matches.</p>}
    </Modal>
  );
}
