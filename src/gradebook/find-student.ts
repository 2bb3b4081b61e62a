import { UserError } from "../errors.js";
import type { Student } from "./types.js";

/** The ways to recognise a student, surest first. */
export const MATCHES = ["id", "alias", "digits", "name"] as const;

export interface Found<Member> {
  /** More than one means that it is not known who is meant. */
  students: Member[];
  by: (typeof MATCHES)[number];
}

export type Finder<Member> = (ids: readonly string[], name?: string) => Found<Member> | undefined;

// Brightspace writes "#jdoe", Moodle "Participant 30571", and a spreadsheet's text begins with '.
function idKey(id: string): string {
  return id
    .normalize("NFC")
    .trim()
    .toLowerCase()
    .replace(/^['#]/, "")
    .replace(/^participant[ _](?=\d+$)/, "");
}

/** A spreadsheet drops leading zeros, and may add decimals. */
function digitsKey(id: string): string {
  return /^0*(\d+)([.,]0+)?$/.exec(idKey(id))?.[1] ?? "";
}

/** "Doe, Jo" and "jo doe" are one name. */
export function nameKey(name: string): string {
  const words = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (words.match(/[\p{L}\p{N}]+/gu) ?? []).sort().join(" ");
}

/** Finds who is meant by the identifiers that a person typed or a file holds, else by the name. */
export function studentFinder<Member extends Student>(students: readonly Member[]): Finder<Member> {
  const index = new Map<string, Set<Member>>();
  const add = (by: string, keys: string[], student: Member): void => {
    for (const key of keys.filter(Boolean)) {
      index.set(`${by} ${key}`, (index.get(`${by} ${key}`) ?? new Set<Member>()).add(student));
    }
  };
  for (const student of students) {
    const ids = [student.id, ...student.aliases];
    add("id", [student.id], student);
    add("alias", ids.map(idKey), student);
    add("digits", ids.map(digitsKey), student);
    add("name", [nameKey(student.name)], student);
  }
  return (ids, name = "") => {
    const keys = {
      id: ids.map((id) => id.trim()),
      alias: ids.map(idKey),
      digits: ids.map(digitsKey),
      name: [nameKey(name)],
    };
    for (const by of MATCHES) {
      const found = new Set(keys[by].flatMap((key) => [...(index.get(`${by} ${key}`) ?? [])]));
      if (found.size > 0) return { students: [...found], by };
    }
    return undefined;
  };
}

export function label({ id, name }: Pick<Student, "id" | "name">): string {
  return name === id || name === "" ? id : `${name} (${id})`;
}

/** Why `text` does not name exactly one student. */
export function whyNotFound(text: string, found: Found<Student> | undefined): string {
  return found
    ? `"${text}" could be ${found.students.map(label).join(" or ")}`
    : `no student has the id or name "${text}"`;
}

export function requireStudent<Member extends Student>(
  students: readonly Member[],
  text: string,
): Member {
  const found = studentFinder(students)([text], text);
  if (found?.students.length === 1) return found.students[0]!;
  throw new UserError(`In this class, ${whyNotFound(text, found)}. Give an id from grades.csv.`);
}
