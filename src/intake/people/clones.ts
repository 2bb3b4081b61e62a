import { countEach } from "../../base/count-each.js";
import { groupBy } from "../../base/group-by.js";
import type { RosterRow } from "../roster/roster.js";
import type { Submission } from "../types.js";
import { Directory, similarKey } from "./directory.js";
import type { Person, PersonId } from "./person.js";

/** Each way to part a name such as "hw1-jo-doe" into an assignment and a login, shortest first. */
function prefixesOf(name: string): string[] {
  return [...name.matchAll(/(?<=.)[-_](?=.)/g)].map(({ index }) => name.slice(0, index + 1));
}

function plain(value: string): PersonId {
  return { kind: "plain", value };
}

/**
 * Finds the logins in folders named `<assignment>-<login>`. Both may hold hyphens, so the
 * assignment's name is the beginning that most folders share and that leaves the most logins.
 */
export function nameClones(
  works: readonly Submission[],
  rows: readonly RosterRow[] = [],
): Submission[] {
  const directory = new Directory(rows);
  const ownersOf = groupBy(rows, ({ repository }) => repository);
  const unknown = new Set(works.filter((work) => !directory.find(work)));
  const prefixes = commonPrefixes(works);

  const known = new Set(rows.flatMap(({ ids }) => ids.map(({ value }) => similarKey(value))));
  const fitting = (prefix: string): Submission[] =>
    [...unknown].filter((work) => known.has(similarKey(loginIn(work, prefix) ?? "")));
  const [best] = prefixes
    .map((prefix) => ({ prefix, fits: new Set(fitting(prefix)) }))
    .filter(({ fits }) => fits.size > 0)
    .sort((a, b) => b.fits.size - a.fits.size);

  const taken = new Set(works.map(({ id }) => id));
  function handTo(work: Submission, login: string): Submission {
    // Work that is there twice keeps both its names, and is then reported as such.
    const id = taken.has(login) ? work.id : login;
    taken.add(id);
    return { ...work, id, name: id, ids: [plain(login), ...work.ids] };
  }

  return works.flatMap((work): Submission | Submission[] => {
    const owners = ownersOf.get(work.id) ?? [];
    if (owners.length > 1) {
      const members = owners.map(({ id }) => ({ ...handTo(work, id), ids: [plain(id)] }));
      const group = members.map(({ id }) => id);
      return members.map((member) => ({ ...member, group, feedback: { path: member.id } }));
    }
    if (!unknown.has(work)) return work;
    if (owners[0]) return handTo(work, owners[0].id);
    if (best?.fits.has(work)) return handTo(work, loginIn(work, best.prefix)!);
    // With no row to go by, the folder keeps its name, and answers to its ending as well.
    return withEndings(work, best ? [best.prefix] : works.length > 1 ? prefixes : [], taken);
  });
}

/** Adds the logins that folders' names end in, which releases 1 and 2 did not store. */
export function withLogins(people: readonly Person[]): Person[] {
  const prefixes = people.length > 1 ? commonPrefixes(people) : [];
  const taken = new Set(people.flatMap(({ id, ids }) => [id, ...ids.map(({ value }) => value)]));
  return people.map((person) => withEndings(person, prefixes, taken));
}

function withEndings<Work extends Person>(
  work: Work,
  prefixes: string[],
  taken: Set<string>,
): Work {
  const endings = prefixes
    .flatMap((prefix) => loginIn(work, prefix) ?? [])
    .filter((ending) => /\p{L}/u.test(ending) && !taken.has(ending));
  return { ...work, ids: [...work.ids, ...endings.map(plain)] };
}

function loginIn({ id }: Person, prefix: string): string | undefined {
  return id.startsWith(prefix) ? id.slice(prefix.length) : undefined;
}

/** The beginnings that over half of the folders share, shortest first. */
function commonPrefixes(works: readonly Person[]): string[] {
  const uses = countEach(works.flatMap(({ id }) => prefixesOf(id)));
  const common = [...uses].filter(([, count]) => count > works.length / 2);
  return common.map(([prefix]) => prefix).sort((a, b) => a.length - b.length);
}
