import { UserError } from "../../base/errors.js";
import { findPart } from "../assignment/parts.js";
import type { CheckOutline, Outline } from "../assignment/types.js";

/** The checks of the parts named by `--only`, in any letter case, or of all parts. */
export function selectChecks(
  outline: Outline,
  { only, publicOnly = false }: { only?: string[]; publicOnly?: boolean } = {},
): CheckOutline[] {
  const asked = only?.filter((name) => name.trim() !== "");
  const parts = (asked?.length === 0 ? [""] : asked)?.map((name) => {
    const part = findPart(outline.parts, name);
    if (part !== undefined) return part;
    throw new UserError(
      `${outline.title} has no part "${name}". Its parts are: ${outline.parts.join(", ")}.`,
    );
  });
  return outline.checks.filter(
    ({ part, hidden }) => (parts?.includes(part) ?? true) && !(publicOnly && hidden),
  );
}
