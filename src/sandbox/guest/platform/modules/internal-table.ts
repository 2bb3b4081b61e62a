import { inspect } from "../format.js";
import { isMap, isObject, isSet } from "../kinds.js";

type Row = [index: string, cells: Map<string, string>];

/** More rows than this cannot fit the allowance for printing, so they are not formatted. */
const MAX_ROWS = 5_000;
const VALUES = "Values";
const WIDE = /[\p{Emoji_Presentation}\p{Script=Han}\u3041-\u30ff\uac00-\ud7a3\uff01-\uff60]/gu;

function cell(value: unknown): string {
  const isLarge = isObject(value) && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

function widthOf(text: string): number {
  return [...text.replace(/\p{Mark}/gu, "").replace(WIDE, "..")].length;
}

function draw(heads: string[], rows: string[][]): string {
  const lines = [heads, ...rows];
  const widths = heads.map((_, column) => Math.max(...lines.map((line) => widthOf(line[column]!))));
  const rule = (left: string, middle: string, right: string): string =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const [head, ...body] = lines.map(
    (line) =>
      `│ ${line.map((text, column) => text + " ".repeat(widths[column]! - widthOf(text))).join(" │ ")} │`,
  );
  return [rule("┌", "┬", "┐"), head, rule("├", "┼", "┤"), ...body, rule("└", "┴", "┘")].join("\n");
}

function first<Item>(items: Iterable<Item>): Item[] {
  const taken: Item[] = [];
  for (const item of items) if (taken.push(item) === MAX_ROWS) break;
  return taken;
}

/** What `console.table` prints. */
function table(data: object, wanted?: string[]): string {
  if (isMap(data) || isSet(data)) {
    const rows = first(data as Set<unknown>).map((item, index) => [
      `${index}`,
      ...(isMap(data) ? (item as unknown[]) : [item]).map(cell),
    ]);
    return draw(["(iteration index)", ...(isMap(data) ? ["Key"] : []), VALUES], rows);
  }
  // An object's keys, so that numbered columns come first and in order.
  const columns: Record<string, true> = Object.create(null);
  const entries = first<[unknown, unknown]>(
    Array.isArray(data) ? data.entries() : Object.entries(data),
  );
  let hasValues = false;
  const rows = entries.map(([index, item]): Row => {
    if (!isObject(item) && !wanted) {
      hasValues = true;
      return [`${index}`, new Map([[VALUES, cell(item)]])];
    }
    const fields = Object(item) as Record<string, unknown>;
    const names = wanted ?? Object.keys(fields);
    for (const name of names) columns[name] = true;
    const present = names.filter((name) => Object.hasOwn(fields, name));
    return [`${index}`, new Map(present.map((name) => [name, cell(fields[name])]))];
  });
  const names = [...Object.keys(columns), ...(hasValues ? [VALUES] : [])];
  const lines = rows.map(([index, cells]) => [
    index,
    ...names.map((name) => cells.get(name) ?? ""),
  ]);
  return draw(["(index)", ...names], lines);
}

export default { table };
