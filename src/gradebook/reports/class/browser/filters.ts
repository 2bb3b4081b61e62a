import type { Address } from "../../../../ui/address.js";
import { fold, matcher, naturalOrder } from "../../../../ui/search.js";
import type { ClassData, StudentRow } from "../types.js";

/** A menu that narrows the table. Its key and the chosen option stand in the address. */
export interface Filter {
  key: string;
  name: string;
  /** The ids under each option. */
  options: Map<string, Set<string>>;
}

const ANY_PART = "any part";
const ANY_REASON = "any reason";

export function filtersOf({ rows, parts, attention }: ClassData): Filter[] {
  const byRow = (optionsOf: (row: StudentRow) => string[]): [string, string][] =>
    rows.flatMap((row) => optionsOf(row).map((option): [string, string] => [option, row.id]));
  const ids = new Set(rows.map(({ id }) => id));
  const named = attention.flatMap(({ title, items }) =>
    items.flatMap(({ id }): [string, string][] => (id && ids.has(id) ? [[title, id]] : [])),
  );
  const hours = new Map(rows.flatMap(({ lateness }) => lateness));
  return [
    filter(
      "status",
      "Status",
      byRow(({ statuses }) => statuses).sort(([a], [b]) => naturalOrder(a, b)),
    ),
    filter(
      "late",
      "Lateness",
      byRow(latenessLabels).sort(([a], [b]) => hours.get(a)! - hours.get(b)! || naturalOrder(a, b)),
    ),
    filter("failing", "Failing", [
      ...byRow(({ failingParts }) => (failingParts.length > 0 ? [ANY_PART] : [])),
      ...parts.flatMap(({ part }, index) =>
        byRow(({ failingParts }) => (failingParts.includes(index) ? [part] : [])),
      ),
    ]),
    filter("attention", "Attention", [
      ...named.map(([, id]): [string, string] => [ANY_REASON, id]),
      ...named,
    ]),
  ];
}

function latenessLabels({ lateness }: StudentRow): string[] {
  return lateness.map(([label]) => label);
}

export function namesOf({ id, name, aliases }: StudentRow): string[] {
  return [id, name, ...aliases];
}

function filter(key: string, name: string, members: [option: string, id: string][]): Filter {
  const options = new Map<string, Set<string>>();
  for (const [option, id] of members)
    options.set(option, (options.get(option) ?? new Set<string>()).add(id));
  return { key, name, options };
}

/**
 * Words are looked for in names and ids, and the phrase among remarks. Part of a remark counts
 * only if it names nobody, so that Ann Day and student 12 are not lost among those 12 days late.
 */
export function matchingRows(
  rows: StudentRow[],
  filters: Filter[],
  address: Address,
): StudentRow[] {
  const query = address.search ?? "";
  const holdsWords = matcher(query);
  const named = new Set(rows.filter((row) => holdsWords(namesOf(row).join(" "))));
  const phrase = ` ${fold(query).trim().replace(/\s+/g, " ")}`;
  const isFound = (row: StudentRow): boolean =>
    named.has(row) ||
    [...row.remarks, ...row.statuses, ...latenessLabels(row)].some((words) =>
      named.size > 0 ? ` ${fold(words)}` === phrase : ` ${fold(words)}`.includes(phrase),
    );
  const chosen = filters.filter(({ key }) => address[key]);
  return rows.filter(
    (row) =>
      chosen.every(({ key, options }) => options.get(address[key]!)?.has(row.id)) && isFound(row),
  );
}
