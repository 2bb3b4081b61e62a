import type { CheckOutline, Outline } from "../assignment/types.js";
import { UserError } from "../errors.js";

/** The checks of the parts named by `--only`, in any letter case, or of all parts. */
export function selectChecks(
  outline: Outline,
  { only, publicOnly = false }: { only?: string[]; publicOnly?: boolean } = {},
): CheckOutline[] {
  const simplified = (name: string): string => name.toLowerCase().replace(/[\s_-]+/g, "");
  const asked = only?.filter((name) => name.trim() !== "");
  const parts = (asked?.length === 0 ? [""] : asked)?.map((name) => {
    const part =
      outline.parts.find((each) => each === name) ??
      outline.parts.find((each) => simplified(each) === simplified(name));
    if (part !== undefined) return part;
    throw new UserError(
      `${outline.title} has no part "${name}". Its parts are: ${outline.parts.join(", ")}.`,
    );
  });
  return outline.checks.filter(
    ({ part, hidden }) => (parts?.includes(part) ?? true) && !(publicOnly && hidden),
  );
}
