import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { messageOf, UserError } from "../../base/errors.js";
import { UnknownOptionError } from "../../base/unknown-options.js";
import * as authoring from "../../checks/index.js";
import { earlierChecks, type Check } from "../../checks/judges/check.js";
import { isCheckSet, type CheckSet } from "../../checks/judges/check-set.js";
import { listChecks, type Assignment } from "../../checks/verbs/assignment.js";
import { placeInGrader, SCRIPT_NAME } from "./places.js";
import type { Pack } from "./types.js";

export interface NamedCheck {
  id: string;
  hidden: boolean;
  check: Check;
  /** What students read in place of a hidden test's title, which may hold its inputs. */
  sealedTitle?: string;
}

export interface NamedSet {
  id: string;
  hidden: boolean;
  set: CheckSet;
}

/** A grader that has been run, and so has made its checks. */
export interface Grader {
  definition: Assignment;
  /** Part by part, and public before hidden within each. */
  checks: NamedCheck[];
  sets: NamedSet[];
}

/** An error's message, behind the file and line that it came from, or else that `origin` did. */
export function describeGraderError(
  error: unknown,
  script: Pack["grader"],
  origin?: Error,
): string {
  const option = error instanceof UnknownOptionError ? error.option : undefined;
  const place = placeInGrader(error, script, option) || placeInGrader(origin, script, option);
  return place + messageOf(error);
}

/** Runs an instructor's grader on the host. It is trusted code. */
export function evaluateGrader(script: Pack["grader"], materials: Pack["materials"] = {}): Grader {
  const module = { exports: {} as { default?: Assignment; hidden?: unknown } };
  const libraries: Record<string, unknown> = { gradebox: authoring, "fast-check": authoring.fc };
  const require = (name: string): unknown =>
    libraries[name] ?? createRequire(import.meta.url)(name);
  // The grader's frame may lie deep beneath fast-check's and ours.
  Error.stackTraceLimit = Math.max(Error.stackTraceLimit, 30);
  try {
    compileFunction(script.code, ["module", "require"], { filename: SCRIPT_NAME })(module, require);
    const { default: definition, hidden = {} } = module.exports;
    if (!definition?.checks)
      throw new Error("grader.ts must end with: export default assignment({ … })");
    // A grader may export its object without this call.
    authoring.assignment(definition);
    const listed = [
      ...listChecks(definition.checks, '"checks"').map((each) => [...each, false] as const),
      ...listChecks(hidden, "The default export of hidden.ts").map(
        (each) => [...each, true] as const,
      ),
    ];
    if (listed.length === 0) throw new Error("It has no checks.");
    const sets = listed.flatMap(([id, set, hidden]) =>
      isCheckSet(set) ? { id, hidden, set } : [],
    );
    const members = membersOf(sets, materials, script);
    const checks = listed.flatMap(([id, check, hidden]) =>
      isCheckSet(check) ? members.get(check)! : { id, hidden, check },
    );
    for (const { check } of checks) {
      const needs = check.needs.flatMap((needed) =>
        isCheckSet(needed) ? requireMembers(needed, members) : needed,
      );
      Object.assign(check, { needs });
    }
    return { definition, checks: inOrder(checks), sets };
  } catch (error) {
    throw doesNotLoad(error, script);
  }
}

/** Refuses what is a mistake only in the whole grader, with hidden.ts. */
export function confirmChecks({ checks }: Grader, script: Pack["grader"]): void {
  for (const { check } of checks) {
    try {
      check.confirm?.();
    } catch (error) {
      throw doesNotLoad(error, script, check.origin);
    }
  }
}

function doesNotLoad(error: unknown, script: Pack["grader"], origin?: Error): UserError {
  return new UserError(`The grader does not load. ${describeGraderError(error, script, origin)}`);
}

function membersOf(
  sets: NamedSet[],
  materials: Pack["materials"],
  script: Pack["grader"],
): Map<CheckSet, NamedCheck[]> {
  const members = new Map<CheckSet, NamedCheck[]>();
  let hiddenTests = 0;
  for (const { id, hidden, set } of sets) {
    if (members.has(set) || sets.filter((other) => other.id === id).length > 1)
      throw new Error(`"${id}" is listed twice. Give each suite one id of its own.`);
    try {
      const checks = Object.hasOwn(materials, id) ? set.checks(materials[id]!, id) : [];
      const named = checks.map(([within, check]): NamedCheck => {
        const isSealed = hidden && check.kind === "test";
        const sealedTitle = isSealed ? `hidden test ${++hiddenTests}` : undefined;
        return { id: `${id}.${within}`, hidden, check, sealedTitle };
      });
      members.set(set, named);
    } catch (error) {
      throw new Error(placeInGrader(set.origin, script) + messageOf(error), { cause: error });
    }
  }
  return members;
}

function requireMembers(set: CheckSet, members: Map<CheckSet, NamedCheck[]>): Check[] {
  const checks = members.get(set)?.map(({ check }) => check);
  if (checks) return checks;
  throw new Error("A check needs a suite that is not listed. List it before that check.");
}

function inOrder(checks: NamedCheck[]): NamedCheck[] {
  const parts = [...new Set(checks.map(({ check }) => check.part))];
  const ordered = parts.flatMap((part) => checks.filter(({ check }) => check.part === part));
  const earlier = new Map<Check, NamedCheck>();
  const ids = new Set<string>();
  for (const named of ordered) {
    const { id, hidden, check } = named;
    if (ids.has(id)) throw new Error(`Two checks have the id "${id}". Rename one.`);
    if (earlier.has(check))
      throw new Error(`"${id}" and "${earlier.get(check)!.id}" are one check.`);
    if (check.part.includes(","))
      throw new Error(`The part "${check.part}" has a comma in its name.`);
    for (const needed of earlierChecks(check)) {
      const found = earlier.get(needed);
      if (!found)
        throw new Error(`"${id}" needs "${needed.title}", which must be listed before it.`);
      if (found.hidden && !hidden) throw new Error(`"${id}" is public, but needs a hidden check.`);
    }
    earlier.set(check, named);
    ids.add(id);
  }
  return ordered;
}
