// `each`: the rows of a table, and the titles that each runner gives them.
import { library } from "./library.js";
import { isObject, sandbox, setup, type Fields } from "./session.js";

export interface Row {
  args: unknown[];
  /** The row as it was written, which `for` hands over whole. */
  whole: unknown;
  title(template: string): string;
}

function at(value: unknown, path: string): unknown {
  return path.split(".").reduce((inner, key) => (inner as Fields | undefined)?.[key], value);
}

function templateRows([heading]: string[], cells: unknown[]): Fields[] {
  const names = heading!.replace(/\s/g, "").split("|");
  if (cells.length % names.length !== 0)
    throw new Error(
      `The table has ${cells.length} values, which do not fill rows of ${names.length}.`,
    );
  return Array.from({ length: cells.length / names.length }, (_, row) =>
    Object.fromEntries(names.map((name, column) => [name, cells[row * names.length + column]])),
  );
}

function vitestTitle(template: string, args: unknown[], index: number): string {
  const { formatLikeNode, objDisplay } = library("vitest-expect");
  const hasFields = isObject(args[0]) && !Array.isArray(args[0]);
  let next = 0;
  return template.replace(/%[sdjifoOc%#$]|\$([$\w.]+)/g, (mark, path?: string) => {
    if (mark === "%%") return "%";
    if (mark === "%#" || mark === "%$") return String(mark === "%#" ? index : index + 1);
    if (path === undefined) return formatLikeNode(mark, args[next++]);
    if (!hasFields && !/^\d+$/.test(path)) return mark;
    return objDisplay(
      (hasFields ? at(args[0], path) : undefined) ?? at(args, path) ?? at(args[0], path),
    );
  });
}

function jestTitle(template: string, args: unknown[], index: number, hasFields: boolean): string {
  const pretty = (value: unknown): string =>
    library("jest-expect").format(value, { maxDepth: 1, min: true });
  if (hasFields && !/%[sdifjoOp]/.test(template)) {
    return template.replace(/%%|\$#|\$(\w+)((?:\.\w+)*)/g, (mark, name?: string, path?: string) => {
      if (name === undefined) return mark === "%%" ? "%" : String(index);
      if (!(name in (args[0] as Fields))) return mark;
      const value = at(args[0], name + path);
      return isObject(value) ? pretty(value) : String(value);
    });
  }
  let next = 0;
  return template.replace(/%[sdifjoOp%#$]/g, (mark) => {
    if (mark === "%%") return "%";
    if (mark === "%#" || mark === "%$") return String(mark === "%#" ? index : index + 1);
    if (next >= args.length) return mark;
    const value = args[next++];
    if (mark === "%p") return pretty(value);
    const isPlain =
      typeof value === "string" ? mark === "%s" : Number.isInteger(value) && !Object.is(value, -0);
    if (isPlain) return String(value);
    return mark === "%j" ? String(JSON.stringify(value)) : formatAsNode(mark, value);
  });
}

function formatAsNode(mark: string, value: unknown): string {
  return (sandbox.registry.load("platform:util") as Fields).format(mark, value) as string;
}

export function rowsOf(table: unknown, cells: unknown[]): Row[] {
  if (!Array.isArray(table)) throw new TypeError("`each` needs an array or a tagged template.");
  const rows: unknown[] = "raw" in table ? templateRows(table, cells) : table;
  if (rows.length === 0 && setup.runner === "jest")
    throw new Error("`each` was given an empty table.");
  const areArrays = rows.every(Array.isArray);
  const hasFields = !areArrays && rows.every((row) => typeof row === "object" && row !== null);
  return rows.map((whole, index) => {
    const args = areArrays ? (whole as unknown[]) : [whole];
    const title = (template: string): string =>
      setup.runner === "vitest"
        ? vitestTitle(template, Array.isArray(whole) ? whole : args, index)
        : jestTitle(template, args, index, hasFields);
    return { args, whole, title };
  });
}
