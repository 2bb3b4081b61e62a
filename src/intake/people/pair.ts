import { countEach } from "../../base/count-each.js";
import { groupBy } from "../../base/group-by.js";
import { Directory, similarKey, soleOf, WAYS, type DirectoryMatch, type Way } from "./directory.js";
import { isSameOrder, nameKey } from "./names.js";
import type { IdKind, Person } from "./person.js";

export interface PersonMatch<Seeker> {
  seeker: Seeker;
  by: Way;
  /** Others whose ids are this member's too, as when work arrives twice. */
  rivals: Seeker[];
}

export interface Matching<Seeker, Member> {
  /** One seeker for each member that has one. Only a team's work has several members. */
  pairs: Map<Member, PersonMatch<Seeker>>;
  /** The members that each seeker without a pair might be. */
  unpaired: Map<Seeker, Member[]>;
}

/** Pairs two lists of people: work with roster rows, or students with gradebook rows. */
export function pairUp<Seeker extends Person, Member extends Person>(
  seekers: readonly Seeker[],
  members: readonly Member[],
): Matching<Seeker, Member> {
  const directory = new Directory(members);
  const findings = new Map(seekers.map((seeker) => [seeker, directory.find(seeker)]));
  settlePlainIds(findings);
  doubtWordOrder(findings);

  const sure = [...findings].flatMap(([seeker, found]) =>
    found && (found.people.length === 1 || found.by === "team")
      ? found.people.map((member) => ({ member, seeker, by: found.by }))
      : [],
  );
  const claims = groupBy(sure, ({ member }) => member);
  const pairs = new Map<Member, PersonMatch<Seeker>>();
  const unpaired = new Map([...findings].map(([seeker, found]) => [seeker, found?.people ?? []]));
  for (const [member, own] of claims) {
    own.sort((a, b) => WAYS.indexOf(a.by) - WAYS.indexOf(b.by));
    const [best, ...others] = own as [(typeof own)[0], ...typeof own];
    if (others[0]?.by === best.by && !isById(best.by)) continue;
    const rivals = others.filter(({ by }) => isById(by)).map(({ seeker }) => seeker);
    pairs.set(member, { seeker: best.seeker, by: best.by, rivals });
    unpaired.delete(best.seeker);
  }
  return { pairs, unpaired };
}

function isById(way: Way): boolean {
  return way === "system id" || way === "id" || way === "plain id";
}

/** "Li Na" and "Na Li" are not told apart if the two lists order some other name differently. */
function doubtWordOrder<Member extends Person>(
  findings: Map<Person, DirectoryMatch<Member> | undefined>,
): void {
  const byOrder = [...findings.values()].filter((found) => found?.inAnyOrder);
  if (byOrder.length === 0) return;
  const isTurned = [...findings].some(([{ name }, found]) => {
    const other = soleOf(found)?.name;
    return other !== undefined && nameKey(other) === nameKey(name) && !isSameOrder(other, name);
  });
  for (const found of isTurned ? byOrder : []) found!.people = found!.inAnyOrder!;
}

/**
 * A folder's name may be one row's login and another row's number. It is then taken for the kind of
 * id that most other folders are named by.
 */
function settlePlainIds<Member extends Person>(
  findings: Map<Person, DirectoryMatch<Member> | undefined>,
): void {
  const kindsOf = (seeker: Person, { ids }: Member): IdKind[] =>
    ids.filter(({ value }) => similarKey(value) === similarKey(seeker.id)).map(({ kind }) => kind);
  const plain = [...findings].flatMap(([seeker, found]) =>
    found?.by === "plain id" ? [{ seeker, found }] : [],
  );
  const kinds = plain.flatMap(({ seeker, found: { people } }) =>
    people.length === 1 ? kindsOf(seeker, people[0]!) : [],
  );
  const [usual, next] = [...countEach(kinds)].sort((a, b) => b[1] - a[1]);
  if (!usual || usual[1] === next?.[1]) return;
  for (const { seeker, found } of plain) {
    const people = found.people.filter((member) => kindsOf(seeker, member).includes(usual[0]));
    if (people.length === 1) found.people = people;
  }
}
