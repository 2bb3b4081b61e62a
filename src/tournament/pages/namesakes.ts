import { groupBy } from "../../base/group-by.js";
import { printableLine } from "../../base/text/printable.js";

const FEWEST_DIGITS = 3;

export interface Named {
  id: string;
  name: string;
  alias?: string;
  landmark?: true;
}

/** A student number is private, so it is cut to the last digits that tell its owner apart. */
function markOf({ id, landmark }: Named, namesakes: Named[]): string {
  if (landmark) return "landmark";
  if (!/\d{5}/.test(id)) return id;
  for (let length = FEWEST_DIGITS; length < id.length; length++) {
    const end = id.slice(-length);
    if (namesakes.every((other) => other.id === id || !other.id.endsWith(end))) return `…${end}`;
  }
  return id;
}

/** By id, what the class sees each one called. No two are called the same. */
export function publicNames(everyone: readonly Named[]): Map<string, string> {
  const shown = ({ name, alias }: Named): string => printableLine(alias ?? name);
  const groups = groupBy(everyone, (who) =>
    shown(who).normalize("NFKC").replace(/\s+/g, " ").trim().toLowerCase(),
  );
  const names = new Map<string, string>();
  for (const group of groups.values()) {
    for (const who of group) {
      const needsMark = group.length > 1 && !who.alias && who.id !== who.name;
      const mark = needsMark ? ` (${printableLine(markOf(who, group))})` : "";
      names.set(who.id, shown(who) + mark);
    }
  }
  return names;
}
