import { posix } from "node:path";

/** What stands between quotes, or between the gaps of a template. */
const QUOTED = /(?<=["'`}])[^"'`\n${}]{1,200}(?=["'`]|\$\{)/g;
const NEVER_DATA = /\.([cm]?[jt]sx?|snap|snapshot)$|(^|\/)(package-lock\.json|hint\.txt)$/i;

/**
 * The data files that some code may read, going by the names in it: for each name, the files or
 * the folder's files that it fits. A path is often put together, so any end of one counts.
 */
export function dataNamedIn(texts: string[], paths: string[]): string[][] {
  const data = paths.filter((path) => !NEVER_DATA.test(path));
  const names = new Set(
    texts
      .flatMap((text) => text.match(QUOTED) ?? [])
      .map((name) => name.replace(/^(\.{0,2}\/)+|\/$/g, "")),
  );
  const byName = new Map<string, string[]>();
  const file = (name: string, path: string): unknown =>
    names.has(name) && byName.set(name, [...(byName.get(name) ?? []), path]);
  for (const path of data) {
    const steps = path.split("/");
    for (let from = 0; from < steps.length; from++)
      for (let to = from + 1; to <= steps.length; to++) file(steps.slice(from, to).join("/"), path);
  }
  // Within a folder that is named, a file may be named without its extension.
  for (const path of new Set([...byName.values()].flat())) file(posix.parse(path).name, path);
  return [...byName.values()];
}
