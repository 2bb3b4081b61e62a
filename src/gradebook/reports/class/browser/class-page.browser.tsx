import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { printableLine } from "../../../../base/text/printable.js";
import { label } from "../../../../intake/people/person.js";
import { go, useAddress } from "../../../../ui/address.js";
import { sortRows } from "../../../../ui/data-table.js";
import { mount } from "../../../../ui/mount.js";
import { usePlace } from "../../../../ui/place.js";
import { bestMatch } from "../../../../ui/search.js";
import { SearchBox } from "../../../../ui/search-box.js";
import type { ClassData } from "../types.js";
import { AttentionCard, ChangesCard } from "./attention.js";
import { RatesCard, ScoresCard } from "./charts.js";
import { filtersOf, matchingRows, namesOf } from "./filters.js";
import { MistakesCard } from "./mistakes.js";
import { OpenedStudent } from "./opened-student.js";
import { Labels } from "./student-link.js";
import { columnsOf, StudentsTable } from "./students-table.js";

function ClassPage({ data }: { data: ClassData }): JSX.Element {
  const address = useAddress();
  const { labels, columns, filters } = useMemo(
    () => ({
      labels: new Map(data.rows.map((row) => [row.id, label(row)])),
      columns: columnsOf(data),
      filters: filtersOf(data),
    }),
    [data],
  );
  const shown = sortRows(matchingRows(data.rows, filters, address), columns, address.sort);
  const opened = data.rows.findIndex(({ id }) => id === address.student);
  useReturnToPlace(data.rows[opened]?.id);
  useLayoutEffect(() => {
    if (address.search && opened < 0) scrollTo(0, 0);
  }, [address.search]);
  // An address with a sort or a filter is about the table.
  useLayoutEffect(() => {
    const isArranged = address.sort || filters.some(({ key }) => address[key]);
    if (isArranged && !address.search) document.getElementById("students")!.scrollIntoView();
  }, []);
  const top = usePlace("page", () => scrollY);
  useLayoutEffect(() => {
    if (top !== undefined) scrollTo(0, top);
  }, []);
  useLayoutEffect(() => {
    document.title = `${data.title}: ${labels.get(address.student ?? "") ?? "class report"}`;
  });

  // What a search finds stands right under its box.
  const isWhole = !address.search;
  const hasMistakes = data.mistakes.length + data.unmetTiers.length > 0;
  const sections = [
    data.attention.length > 0 && ["attention", "Attention"],
    ["scores", "Scores"],
    ["students", "Students"],
    hasMistakes && ["mistakes", "Mistakes"],
    ["rates", "Pass rates"],
  ].filter((section) => section !== false);
  return (
    <Labels.Provider value={labels}>
      <div id="class" hidden={opened >= 0}>
        <h1>{data.title}</h1>
        <p class="muted">For staff only: this page shows hidden checks and everybody's work.</p>
        <nav class="bar toolbar screen-only" aria-label="Class">
          <SearchBox
            label="Search students"
            onEnter={() => go({ student: bestMatch(address.search!, shown, namesOf)?.id })}
          />
          {isWhole &&
            sections.map(([id, name]) => (
              <button class="section" onClick={() => showSection(id!)}>
                {name}
              </button>
            ))}
        </nav>
        {address.student && (
          <p class="notice warn">
            Nobody in this class has the id {printableLine(address.student)}.
          </p>
        )}
        <div hidden={!isWhole}>
          {data.attention.length > 0 && <AttentionCard attention={data.attention} />}
          {data.changes.length > 0 && <ChangesCard changes={data.changes} />}
          <ScoresCard data={data} />
          {data.rules.length > 0 && <RulesCard rules={data.rules} />}
        </div>
        <StudentsTable {...{ data, columns, filters, shown, address }} />
        <div hidden={!isWhole}>
          {hasMistakes && <MistakesCard data={data} />}
          <RatesCard data={data} />
        </div>
      </div>
      {opened >= 0 && <OpenedStudent data={data} index={opened} shown={shown} />}
    </Labels.Provider>
  );
}

function RulesCard({ rules }: Pick<ClassData, "rules">): JSX.Element {
  return (
    <section class="card" id="rules">
      <h2>From score to mark</h2>
      <dl>
        {rules.map(([name, text]) => (
          <>
            <dt class="muted">{name}</dt>
            <dd>{text}</dd>
          </>
        ))}
      </dl>
    </section>
  );
}

/** Tab then goes on from there. */
function showSection(id: string): void {
  const section = document.getElementById(id)!;
  section.tabIndex = -1;
  section.focus({ preventScroll: true });
  section.scrollIntoView();
}

/**
 * When a student is closed, the class is where it was left, with the focus on the same link. After
 * a move to another student, or a reload, it shows the row of the student who was open last.
 */
function useReturnToPlace(opened: string | undefined): void {
  const left = useRef<{ top: number; focus: Element | null; first: string; last: string }>(
    undefined,
  );
  if (opened !== undefined) {
    left.current ??= { top: scrollY, focus: document.activeElement, first: opened, last: opened };
    left.current.last = opened;
  }
  useLayoutEffect(() => {
    if (opened !== undefined || !left.current) return;
    const { top, focus, first, last } = left.current;
    left.current = undefined;
    const row = document.querySelector<HTMLElement>(`#students [data-key="${CSS.escape(last)}"] a`);
    const isElsewhere = first !== last || (top === 0 && focus === document.body);
    const target = (isElsewhere && row) || (focus as HTMLElement | null);
    scrollTo(0, top);
    target?.focus({ preventScroll: true });
    if (isElsewhere) row?.scrollIntoView({ block: "center" });
  }, [opened]);
}

history.scrollRestoration = "manual";
mount(ClassPage);
