import type { Check } from "../judges/check.js";
import { isCheck } from "./make-check.js";

/**
 * A check that leaves out what `earlier` checks have found wrong, so that one fault costs points
 * once. `make` is told which of them did not pass. Its title, points and needs are those that it
 * gives when all passed.
 */
export function apartFrom<Name extends string>(
  earlier: Record<Name, Check>,
  make: (lost: Record<Name, boolean>) => Check,
): Check {
  const entries = Object.entries<Check>(earlier);
  const stray = entries.find(([, check]) => !isCheck(check));
  if (stray) throw new Error(`apartFrom's "${stray[0]}" is not a check, or not defined yet.`);
  // Each form is made once, so that it generates its inputs once for the whole class.
  const forms = new Map<string, Check>();
  function formFor(hasLost: (check: Check) => boolean): Check {
    const lost = entries.map(([name, check]) => [name, hasLost(check)] as const);
    const key = lost.join();
    if (!forms.has(key)) forms.set(key, make(Object.fromEntries(lost) as Record<Name, boolean>));
    return forms.get(key)!;
  }
  const usual = formFor(() => false);
  if (!isCheck(usual) || !usual.subject)
    throw new Error("apartFrom needs a function that returns a check of an export or a program.");
  return {
    ...usual,
    consults: [...(usual.consults ?? []), ...entries.map(([, check]) => check)],
    judge: (context) => formFor(context.hasLost).judge(context),
  };
}
