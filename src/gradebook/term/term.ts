import { sumPoints } from "../../base/text/points.js";
import { compareText } from "../../intake/file-names.js";
import { Directory, soleOf, whyNotFound } from "../../intake/people/directory.js";
import { label, type Person } from "../../intake/people/person.js";
import type { BookEntry } from "../book-types.js";
import type { StoredStudent } from "../folder/stored-class.js";
import { wordDoubt, type DoubtKind } from "../marks/doubt-kinds.js";
import { remarksOn } from "../wording.js";
import type { TermFile } from "./file.js";
import { findFaults, findGaps, lacksTime } from "./gaps.js";
import { followThroughTerm, type ClassList } from "./people.js";
import type { TermAssignment, TermSeat } from "./seats.js";
import type { TermMark, TermResults, TermStudent } from "./types.js";

const UNSURE_LATENESS: DoubtKind[] = [
  "time",
  "moodle-deadline",
  "roster-changed",
  "ungraded-attempt",
];

export interface Term {
  results: TermResults;
  /** For each assignment, in the order of its book's entries. */
  seats: Map<TermAssignment, TermSeat[]>;
  hasBudget: boolean;
}

/** Spends each student's late days from the start, so that no earlier run has a say. */
export function assembleTerm(
  file: TermFile,
  listed: readonly TermAssignment[],
  roster: readonly Person[] = [],
): Term {
  const assignments = byDeadline(listed, ({ rules }) => rules.deadlines?.terms.due);
  const lists = new Map<TermAssignment, ClassList>(
    assignments.map((one) => {
      const { students, layout, roster } = one.book.stored;
      const areFolders = layout === "folders" && roster === undefined;
      return [one, { name: one.name, people: students, areFolders }];
    }),
  );
  const followed = followThroughTerm([{ name: "the roster", people: roster }, ...lists.values()]);
  const people = followed.people.toSorted((a, b) => compareText(a.id, b.id));
  const { extra, unused } = grantExtraDays(file, people);
  const hasBudget = file.lateDays > 0 || [...extra.values()].some((days) => days > 0);

  const seatOf = new Map<Person, TermSeat>();
  const students = people.map((person): TermStudent => {
    const ownIn = (one: TermAssignment): Person | undefined => person.seats.get(lists.get(one)!);
    const lateDays = file.lateDays + (extra.get(person) ?? 0);
    let available = lateDays;
    const ownDue = (one: TermAssignment): string | undefined =>
      one.rules.deadlines?.limitsOf(ownIn(one)!.id).own;
    const taken = assignments.filter(ownIn);
    let doubt: string | undefined;
    for (const one of byDeadline(taken, ownDue)) {
      const allowance = { available, doubt: available > 0 ? doubt : undefined };
      const student = ownIn(one) as StoredStudent;
      const entry = one.book.entryWith(student, hasBudget ? allowance : undefined);
      seatOf.set(student, { person, entry, allowance });
      available -= entry.mark.lateDays?.used ?? 0;
      if (entry.doubts.some(({ kind }) => UNSURE_LATENESS.includes(kind))) {
        doubt ??= `It is not known how many they need for ${one.name}.`;
      }
    }
    const marks = assignments.map((one) => termMark(one, seatOf.get(ownIn(one)!)?.entry));
    const counted = marks.filter(({ status }) => status !== "excused");
    const isKnown = counted.length > 0 && counted.every(({ final }) => final !== null);
    return {
      ...{ id: person.id, name: person.name, lateDays, lateDaysLeft: available },
      total: isKnown ? sumPoints(counted.map(({ final }) => final!)) : null,
      outOf: sumPoints(counted.map(({ outOf }) => outOf)),
      marks: Object.fromEntries(assignments.map(({ name }, at) => [name, marks[at]!])),
    };
  });

  const seats = new Map(
    assignments.map((one) => [one, one.book.entries.map(({ latest }) => seatOf.get(latest)!)]),
  );
  const cure = "Give the term a roster with the ids of both, or grade with a --roster";
  const attention: TermResults["attention"] = [
    { title: `Kept apart, each with a budget of their own. ${cure}`, lines: followed.keptApart },
    { title: "Extra days that apply to nobody", lines: unused },
    ...findFaults(seats),
    ...findGaps(students, seats),
    { title: "Matched across assignments by name alone", lines: followed.byName },
    { title: "About the term file", lines: file.notes },
  ];
  const results: TermResults = {
    formatVersion: 1,
    title: file.title,
    lateDays: file.lateDays,
    assignments: assignments.map(({ name, book, rules }) => ({
      name,
      title: book.stored.outline.title,
      due: rules.deadlines?.terms.due ?? null,
      outOf: book.entries[0]!.mark.outOf,
    })),
    students,
    attention: attention.filter(({ lines }) => lines.length > 0),
  };
  return { results, seats, hasBudget };
}

/** Those with no deadline come last, and ties keep their order. */
function byDeadline(
  assignments: readonly TermAssignment[],
  dueOf: (assignment: TermAssignment) => string | undefined,
): TermAssignment[] {
  const time = (one: TermAssignment): number =>
    Date.parse(dueOf(one) ?? "") || Number.MAX_SAFE_INTEGER;
  return assignments.toSorted((a, b) => time(a) - time(b));
}

function termMark(one: TermAssignment, entry: BookEntry | undefined): TermMark {
  const { book } = one;
  const { final = null, soFar = null, late = null, latePenalty = 0 } = entry?.mark ?? {};
  return {
    status: entry?.mark.status ?? "unlisted",
    ...{ final, soFar, outOf: book.entries[0]!.mark.outOf, late },
    lateDaysUsed: entry?.mark.lateDays?.used ?? 0,
    latePenalty,
    id: entry?.student.id ?? null,
    doubts: entry?.doubts.map(wordDoubt) ?? [],
    remarks: entry ? [...remarksOn(entry), ...deadlineRemarks(one, entry)] : [],
  };
}

function deadlineRemarks(one: TermAssignment, entry: BookEntry): string[] {
  const isExtended = one.rules.deadlines?.terms.extensions.has(entry.student.id);
  return [
    ...(isExtended ? ["extension"] : []),
    ...(lacksTime(one, entry) ? ["no time given"] : []),
  ];
}

export function grantExtraDays<Member extends Person>(
  { extraDays }: TermFile,
  people: readonly Member[],
): { extra: Map<Member, number>; unused: string[] } {
  const directory = new Directory(people);
  const extra = new Map<Member, number>();
  const unused: string[] = [];
  for (const { setting, days } of extraDays) {
    const found = directory.lookUp(setting.name, setting.name);
    const person = soleOf(found);
    if (!person) unused.push(`${setting.place}: ${whyNotFound(setting.name, found)}.`);
    else if (extra.has(person)) setting.fail(`${label(person)} has extra days already, above.`);
    else extra.set(person, days);
  }
  return { extra, unused };
}
