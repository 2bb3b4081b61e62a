/** Ids that a course system makes up. Two that differ are never one person's. */
const SYSTEM_KINDS = [
  "canvas",
  "canvas-anonymous",
  // The number in a folder's name: a participant's, or else a team's.
  "moodle-folder",
  // Like an anonymous id, it holds for one assignment only.
  "moodle-participant",
  "brightspace",
] as const;

/** An id is "plain" where nothing says what it is: a folder's name, or a list's "ID" column. */
export const ID_KINDS = [...SYSTEM_KINDS, "login", "number", "email", "github", "plain"] as const;

export type IdKind = (typeof ID_KINDS)[number];

export interface PersonId {
  kind: IdKind;
  value: string;
}

/** Somebody as one download, roster, gradebook or decision knows them. */
export interface Person {
  /** What reports call them. It is unique in a class, but may change when their work arrives. */
  id: string;
  name: string;
  ids: PersonId[];
  /** The team that a Moodle worksheet puts them in. */
  team?: string;
}

export function personOf({ id, name, ids, team }: Person): Person {
  return { id, name, ids, team };
}

export function idOfKind({ ids }: Person, kind: IdKind): string | undefined {
  return ids.find((id) => id.kind === kind)?.value;
}

export function hasId({ ids }: Person, { kind, value }: PersonId): boolean {
  return ids.some((id) => id.kind === kind && id.value === value);
}

export function isSystemKind(kind: IdKind): boolean {
  return (SYSTEM_KINDS as readonly IdKind[]).includes(kind);
}

export function label({ id, name }: Pick<Person, "id" | "name">): string {
  return name === id || name === "" ? id : `${name} (${id})`;
}
