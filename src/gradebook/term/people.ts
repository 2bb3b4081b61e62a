// Follows each person through a term's assignments, whose downloads may each name them differently.
import { withLogins } from "../../intake/people/clones.js";
import { Directory, similarKey, type Way } from "../../intake/people/directory.js";
import { hasName, nameKey, namesAgree } from "../../intake/people/names.js";
import { pairUp } from "../../intake/people/pair.js";
import {
  hasId,
  isSystemKind,
  label,
  type IdKind,
  type Person,
  type PersonId,
} from "../../intake/people/person.js";
import { participantIn } from "../../intake/roster/worksheet.js";

/** Ids of these kinds mean nothing outside their own assignment. */
const PASSING_KINDS: IdKind[] = ["moodle-folder", "moodle-participant", "canvas-anonymous"];

/** One assignment's class, or the term's roster. */
export interface ClassList {
  name: string;
  people: readonly Person[];
  /** They go by their folders' names alone, as there was no roster. */
  areFolders?: boolean;
}

export interface TermPerson extends Person {
  /** Who they are in each list that has them. */
  seats: Map<ClassList, Person>;
}

export interface Followed {
  people: TermPerson[];
  /** Lines on those whom only their name links. */
  byName: string[];
  /** Lines on those who may be one person, but were not taken for one. */
  keptApart: string[];
}

/** `lists` come in the order in which their ids are preferred for naming people. */
export function followThroughTerm(lists: readonly ClassList[]): Followed {
  const lasting = new Map(
    lists.map((list) => [
      list,
      (list.areFolders ? withLogins(list.people) : list.people).map(lastingPart),
    ]),
  );
  const directories = [...lasting.values()].map((people) => new Directory(people));
  const hasNamesake = ({ name }: Person): boolean =>
    directories.some((one) => (one.find({ id: "", name, ids: [] })?.people.length ?? 0) > 1);
  const kindsIn = (list: ClassList): number =>
    new Set(lasting.get(list)!.flatMap(({ ids }) => ids.map(({ kind }) => kind))).size;

  const people: TermPerson[] = [];
  const byName = new Set<TermPerson>();
  const keptApart: string[] = [];
  const lastingOf = new Map<Person, Person>();
  // A list with both a login and an address joins the lists that have only one, so it goes first.
  for (const list of lists.toSorted((a, b) => kindsIn(b) - kindsIn(a))) {
    const seekers = lasting.get(list)!;
    const { pairs, unpaired } = pairUp(seekers, people);
    const known = new Directory([...people]);
    const matches = new Map<Person, TermPerson>();
    for (const [person, { seeker, by, rivals }] of pairs) {
      const isSure = rivals.length === 0 && isTrusted(seeker, person, by, hasNamesake);
      if (isSure) matches.set(seeker, person);
      else unpaired.set(seeker, [person]);
      if (isSure && by === "name") byName.add(person);
    }
    const matched = new Set(matches.values());
    seekers.forEach((seeker, at) => {
      const seat = list.people[at]!;
      lastingOf.set(seat, seeker);
      const person = matches.get(seeker);
      if (person) return join(person, seeker, list, seat);
      const namesakes = known.find({ ...seeker, ids: [] })?.people ?? [];
      const fits = [...new Set([...(unpaired.get(seeker) ?? []), ...namesakes])];
      const open = fits.filter((fit) => !matched.has(fit)).map(whereSeen);
      if (open.length > 0) {
        keptApart.push(`${label(seat)} in ${list.name} may be ${open.join(" or ")}`);
      }
      people.push({ ...seeker, seats: new Map([[list, seat]]) });
    });
  }
  nameAll(people, lists, lastingOf);
  return { people, byName: [...byName].map(label), keptApart };
}

/** What is known of somebody that holds in other assignments too. */
function lastingPart(person: Person): Person {
  const { id, name, ids } = person;
  const passing = ids.filter(({ kind }) => PASSING_KINDS.includes(kind)).map(({ value }) => value);
  // A roster may repeat such an id in a plain column, as "7" or as "Participant 7".
  const isPassing = ({ kind, value }: PersonId): boolean =>
    PASSING_KINDS.includes(kind) ||
    (kind === "plain" && passing.includes(participantIn(value, true) ?? value));
  const isNumbered = ids.some(({ kind }) => isSystemKind(kind)) && !hasName(person);
  return { id, name: isNumbered ? "" : name, ids: ids.filter((one) => !isPassing(one)) };
}

function isTrusted(
  seeker: Person,
  person: Person,
  by: Way,
  hasNamesake: (person: Person) => boolean,
): boolean {
  if (by === "name") return !hasNamesake(seeker) && !hasNamesake(person);
  if (by === "system id" || namesAgree(seeker, person)) return true;
  if (by !== "id") return false;
  const shared = seeker.ids.filter((id) =>
    person.ids.some(
      ({ kind, value }) => kind === id.kind && similarKey(value) === similarKey(id.value),
    ),
  );
  if (shared.some(({ kind }) => kind !== "plain")) return true;
  // Two lists may each number their students from 1. A changed name keeps one of its words.
  const words = nameKey(person.name).split(" ");
  const sharesWord = nameKey(seeker.name)
    .split(" ")
    .some((word) => words.includes(word));
  return sharesWord && shared.some(({ value }) => !/^\D?\d{1,3}$/.test(value));
}

function join(person: TermPerson, seeker: Person, list: ClassList, seat: Person): void {
  const fresh = seeker.ids.filter((id) => !hasId(person, id));
  // Canvas runs a name's words together, and a folder's name may be only an id.
  const worth = (one: Person): number => Number(hasName(one)) + Number(one.name.includes(" "));
  if (worth(seeker) > worth(person)) person.name = seeker.name;
  person.ids = [...person.ids, ...fresh];
  person.seats.set(list, seat);
}

function whereSeen({ seats }: TermPerson): string {
  const [list, seat] = [...seats][0]!;
  return `${label(seat)} in ${list.name}`;
}

/** Gives each person the lasting id that most of their lists know them by. */
function nameAll(
  people: readonly TermPerson[],
  lists: readonly ClassList[],
  lastingOf: ReadonlyMap<Person, Person>,
): void {
  const taken = new Set<string>();
  const choices = people.map((person) => {
    const seen = lists.filter((list) => person.seats.has(list));
    const seats = seen.map((list) => person.seats.get(list)!);
    const values = person.ids.map(({ value }) => value);
    const uses = (value: string): number =>
      seats.filter((seat) => lastingOf.get(seat)!.ids.some((id) => id.value === value)).length;
    const own = seats.map(({ id }) => id).filter((id) => values.includes(id));
    const ids = [...own, ...values].sort((a, b) => uses(b) - uses(a));
    return { person, ids, first: seats[0]!, list: seen[0]! };
  });
  // Those with an id that holds all term choose first, as another's one-off id may be the same.
  choices.sort((a, b) => Number(b.ids.length > 0) - Number(a.ids.length > 0));
  for (const { person, ids, first, list } of choices) {
    const placed = `${list.name}/${first.id}`;
    person.id = [...ids, first.id].find((id) => !taken.has(id)) ?? placed;
    taken.add(person.id);
    if (person.name === "") person.name = first.name;
    else if (person.ids.some(({ value }) => value === person.name) && !person.name.includes(" ")) {
      person.name = person.id;
    }
  }
}
