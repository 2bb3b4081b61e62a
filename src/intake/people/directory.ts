import { printable } from "../../base/text/printable.js";
import { hasName, isSameName, isSameOrder, nameKeys, namesAgree, teamKey } from "./names.js";
import {
  idOfKind,
  isSystemKind,
  label,
  type IdKind,
  type Person,
  type PersonId,
} from "./person.js";

/** The ways to recognise somebody, surest first. */
export const WAYS = ["team", "system id", "id", "plain id", "similar id", "name"] as const;
export type Way = (typeof WAYS)[number];

export interface DirectoryMatch<Member> {
  /** A team's members. By any other way, more than one means that it is not known who is meant. */
  people: Member[];
  by: Way;
  /** All with the name's words, where only their order singled out `people`. */
  inAnyOrder?: Member[];
}

function exactKey(value: string): string {
  // The apostrophe keeps a spreadsheet from reading an id as a number or a formula.
  return printable(value).normalize("NFC").trim().toLowerCase().replace(/^['#]/, "");
}

/** A spreadsheet drops leading zeros and may add decimals, and a login may have a mail domain. */
export function similarKey(value: string): string {
  const key = exactKey(value).replace(/^participant[ _](?=\d+$)|(?<=.)@.*/, "");
  return /^0*(\d+)([.,]0+)?$/.exec(key)?.[1] ?? key;
}

function familyOf(kind: IdKind): IdKind {
  return kind === "moodle-folder" ? "moodle-participant" : kind;
}

/** Whether each has an id of some kind that `matters`, and they share none of that kind. */
function idsDiffer(one: Person, other: Person, matters: (kind: IdKind) => boolean): boolean {
  const keys = ({ ids }: Person, family: IdKind): string[] =>
    ids.filter(({ kind }) => familyOf(kind) === family).map(({ value }) => similarKey(value));
  return one.ids.some(({ kind }) => {
    if (kind === "plain" || !matters(kind)) return false;
    const theirs = keys(other, familyOf(kind));
    return theirs.length > 0 && !keys(one, familyOf(kind)).some((key) => theirs.includes(key));
  });
}

/** A team's folder has the group's number, which may equal that of any participant. */
function isOwnFolder(folder: Person, participant: Person): boolean {
  const { team, name } = participant;
  if (idOfKind(folder, "moodle-participant") !== undefined) return true;
  if (team === undefined) return namesAgree(folder, participant);
  // Older versions give each member a copy of the team's work, under "Team-Member".
  const isCopy = teamKey(folder.name).startsWith(`${teamKey(team)}-`);
  if (isCopy) return !hasName(participant) || namesAgree(folder, participant);
  return isSameName(folder.name, name);
}

/** By which way two ids that look alike show one person, if they do. */
function wayOf(one: Person, ours: PersonId, other: Person, theirs: PersonId): Way | undefined {
  if (idsDiffer(one, other, isSystemKind)) return undefined;
  const kinds = [ours.kind, theirs.kind];
  const isExact = exactKey(ours.value) === exactKey(theirs.value);
  if (isExact && ours.kind === theirs.kind) return isSystemKind(ours.kind) ? "system id" : "id";
  if (isExact && familyOf(ours.kind) === familyOf(theirs.kind)) {
    const isOwn = ours.kind === "moodle-folder" ? isOwnFolder(one, other) : isOwnFolder(other, one);
    return isOwn ? "system id" : undefined;
  }
  const isSystems = kinds.some(isSystemKind);
  const isPlain = kinds.includes("plain");
  if (isSystems && !isPlain && ours.kind !== theirs.kind) return undefined;
  if (idsDiffer(one, other, (kind) => kind !== "email")) return undefined;
  if (isExact && isPlain && !isSystems) return "plain id";
  // Small numbers collide, so the names must not speak against the match.
  if (!namesAgree(one, other)) return undefined;
  return isExact && isPlain ? "plain id" : "similar id";
}

function indexBy<Value>(
  values: readonly Value[],
  keysOf: (value: Value) => string[],
): Map<string, Value[]> {
  const index = new Map<string, Value[]>();
  for (const value of values) {
    for (const key of keysOf(value)) {
      const known = index.get(key);
      if (known) known.push(value);
      else if (key !== "") index.set(key, [value]);
    }
  }
  return index;
}

/** Finds people by whatever a download, a sheet, a stored decision or a user knows of them. */
export class Directory<Member extends Person> {
  readonly #byOwnId = new Map<string, Member>();
  // Each is built when it is first needed, since most runs need few of them.
  #byId?: Map<string, { member: Member; id: PersonId }[]>;
  #byName?: Map<string, Member[]>;
  #byTeam?: Map<string, Member[]>;

  constructor(private readonly members: readonly Member[]) {
    for (const member of members) this.#byOwnId.set(member.id, member);
  }

  /** The member who is known in just the same way as `person`, which takes no search. */
  findUnchanged({ id, name, ids }: Person): Member | undefined {
    const member = this.#byOwnId.get(id);
    const isSame =
      member?.name === name &&
      member.ids.length === ids.length &&
      member.ids.every(({ kind, value }, at) => kind === ids[at]!.kind && value === ids[at]!.value);
    return isSame ? member : undefined;
  }

  /** Who `person` is among the members, by the surest way that finds anybody. */
  find(person: Person): DirectoryMatch<Member> | undefined {
    const found = this.#findTeam(person) ?? this.#findById(person);
    // A list's own numbers may equal other students' numbers in a gradebook, as the names then show.
    const isChance =
      found?.by === "plain id" && !found.people.some((member) => namesAgree(person, member));
    return found && !isChance ? found : (this.#findByName(person) ?? found);
  }

  /** Who is meant by an id that somebody typed, or else by a name. */
  lookUp(id: string, name = ""): DirectoryMatch<Member> | undefined {
    const member = this.#byOwnId.get(id.trim());
    if (member) return { people: [member], by: "id" };
    const ids: PersonId[] = [{ kind: "plain", value: id }];
    return this.#findById({ id, name: "", ids }) ?? this.#findByName({ id, name, ids });
  }

  #findTeam(folder: Person): DirectoryMatch<Member> | undefined {
    const isFolder = folder.ids.length === 1 && folder.ids[0]!.kind === "moodle-folder";
    if (!isFolder) return undefined;
    this.#byTeam ??= indexBy(this.members, ({ team = "" }) => [teamKey(team)]);
    const people = this.#byTeam.get(teamKey(folder.name));
    if (!people) return undefined;
    return { people, by: people.every(({ team }) => team === people[0]!.team) ? "team" : "name" };
  }

  #findById(person: Person): DirectoryMatch<Member> | undefined {
    const byId = (this.#byId ??= indexBy(
      this.members.flatMap((member) => member.ids.map((id) => ({ member, id }))),
      ({ id }) => [similarKey(id.value)],
    ));
    const hits = person.ids.map((ours) =>
      (byId.get(similarKey(ours.value)) ?? []).map(({ member, id }) => ({
        member,
        by: wayOf(person, ours, member, id),
        isLiteral: ours.value === id.value,
      })),
    );
    const by = WAYS.find((way) => hits.some((own) => own.some((hit) => hit.by === way)));
    if (!by) return undefined;
    const fits = hits.flatMap((own) => {
      const surest = own.filter((hit) => hit.by === by);
      const literal = surest.filter(({ isLiteral }) => isLiteral && by !== "similar id");
      const members = (literal.length > 0 ? literal : surest).map(({ member }) => member);
      return members.length > 0 ? [new Set(members)] : [];
    });
    // An address that two people share is settled by a second id. Ids that disagree settle nothing.
    const any = [...new Set(fits.flatMap((members) => [...members]))];
    const all = any.filter((member) => fits.every((members) => members.has(member)));
    return { people: all.length > 0 ? all : any, by };
  }

  #findByName(person: Person): DirectoryMatch<Member> | undefined {
    const byName = (this.#byName ??= indexBy(this.members, ({ name }) => nameKeys(name).filed));
    const named = nameKeys(person.name).sought.flatMap((key) => byName.get(key) ?? []);
    const people = [...new Set(named)].filter((member) => !idsDiffer(person, member, () => true));
    const inOrder = people.filter(({ name }) => isSameOrder(name, person.name));
    if (people.length > 1 && inOrder.length === 1) {
      return { people: inOrder, by: "name", inAnyOrder: people };
    }
    return people.length > 0 ? { people, by: "name" } : undefined;
  }
}

/** The one person that was found, if it is only one. */
export function soleOf<Member>(found: DirectoryMatch<Member> | undefined): Member | undefined {
  return found?.people.length === 1 ? found.people[0] : undefined;
}

/** Why `text` does not name exactly one student. */
export function whyNotFound(text: string, found: DirectoryMatch<Person> | undefined): string {
  return found
    ? `"${text}" could be ${found.people.map(label).join(" or ")}`
    : `no student has the id or name "${text}"`;
}
