import { groupBy } from "../../base/group-by.js";
import { compareText } from "../../intake/file-names.js";
import { Directory } from "../../intake/people/directory.js";
import type { Person } from "../../intake/people/person.js";
import type { SavedComment } from "../comments/types.js";
import type { StoredStudent } from "../folder/stored-class.js";
import { hasAttempt } from "../marks/attempts.js";
import { findAgain, unreplaced } from "./history.js";
import { byTime, editId, type StepEdit, type LoggedStep } from "./steps.js";
import type { Decision, Signature } from "./types.js";

/** An edit with its id, and with the author, time and copy of its step. */
export type EditVersion<Kind extends StepEdit["kind"] = StepEdit["kind"]> = Extract<
  StepEdit,
  { kind: Kind }
> &
  Signature & { id: string; copy?: string; undone?: true };

/** A class's steps, sorted by what they concern. They may be added in any order. */
export class Marking {
  readonly steps = new Map<string, LoggedStep>();
  /** Comments on people who are not in the class. */
  readonly unattached: EditVersion[] = [];
  private readonly undone = new Set<string>();
  private readonly versionsOfStep = new Map<string, EditVersion[]>();
  private readonly ofStudent = new Map<string, EditVersion[]>();
  private readonly ofClass: EditVersion[] = [];
  private readonly decided: { step: string; decision: Decision }[] = [];
  private readonly directory: Directory<StoredStudent>;
  private readonly byId: Map<string, StoredStudent>;
  private savedCache: Map<string, SavedComment> | undefined;

  constructor(students: readonly StoredStudent[], steps: Iterable<LoggedStep> = []) {
    this.directory = new Directory(students);
    this.byId = new Map(students.map((student) => [student.id, student]));
    for (const step of steps) this.add(step);
  }

  /** Returns false, and does nothing, for a step that is known already. */
  add(step: LoggedStep): boolean {
    if (this.steps.has(step.id)) return false;
    const { id, by, at, copy, undoes } = step;
    this.steps.set(id, step);
    const versions = step.edits.map((edit, n): EditVersion => ({
      ...edit,
      id: editId(id, n),
      by,
      at,
      copy,
    }));
    this.versionsOfStep.set(id, versions);
    for (const version of versions) this.file(version);
    for (const decision of step.decisions) this.decided.push({ step: id, decision });
    if (this.undone.has(id)) this.takeBack(id);
    if (undoes !== undefined) this.takeBack(undoes);
    return true;
  }

  /** Whether the step that made this version of a comment is here. */
  has(version: string): boolean {
    return this.steps.has(version.slice(0, version.lastIndexOf(".")));
  }

  /** The ids of the students that a step names, and of their groups. */
  studentsIn(step: LoggedStep): string[] {
    const { edits, decisions } = this.steps.get(step.undoes ?? "") ?? step;
    const ids = [
      ...edits.flatMap((edit) => ("people" in edit ? this.ownersOfWork(edit.people) : [])),
      ...this.ownersOfWork(decisions.map(({ person }) => person)),
    ];
    return [...new Set(ids)];
  }

  /** A student, and those who handed in the same work with them. */
  groupOf({ id }: Person): StoredStudent[] {
    const student = this.byId.get(id)!;
    const others = (student.group ?? []).flatMap((id) => this.byId.get(id) ?? []);
    return [student, ...others.filter((one) => one !== student && one.files === student.files)];
  }

  /** Rubric marks, overrides and excuses, oldest first. */
  decisions(): Decision[] {
    return this.decided
      .map(({ step, decision }): Decision =>
        this.undone.has(step) ? { ...decision, undone: true } : decision,
      )
      .sort(({ at: a = "" }, { at: b = "" }) => compareText(a, b));
  }

  /** Every version of one kind, oldest first: of one student's things, or of the class's. */
  versions<Kind extends StepEdit["kind"]>(kind: Kind, student?: string): EditVersion<Kind>[] {
    const all = student === undefined ? this.ofClass : (this.ofStudent.get(student) ?? []);
    return (all.filter((one) => one.kind === kind) as EditVersion<Kind>[]).sort(byTime);
  }

  /** Saved comments by id, oldest first. One that was undone stays as retired, as it may be in use. */
  get saved(): ReadonlyMap<string, SavedComment> {
    this.savedCache ??= new Map(
      [...byThing(this.versions("saved"))].map(([id, all]) => [id, savedFrom(id, all)]),
    );
    return this.savedCache;
  }

  /** What this marker's next undo would take back. */
  lastStepOf(marker: string): LoggedStep | undefined {
    let last: LoggedStep | undefined;
    for (const step of this.steps.values()) {
      if (step.isCommand || step.undoes !== undefined || this.undone.has(step.id)) continue;
      if ((!last || byTime(step, last) > 0) && isSameMarker(step.by, marker)) last = step;
    }
    return last;
  }

  private file(version: EditVersion): void {
    if (!("people" in version)) {
      this.ofClass.push(version);
      this.savedCache = undefined;
      return;
    }
    const owners = this.ownersOfWork(version.people, version.value?.files);
    if (owners.length === 0) this.unattached.push(version);
    for (const id of owners) {
      if (!this.ofStudent.has(id)) this.ofStudent.set(id, []);
      this.ofStudent.get(id)!.push(version);
    }
  }

  private takeBack(step: string): void {
    this.undone.add(step);
    for (const version of this.versionsOfStep.get(step) ?? []) version.undone = true;
    this.savedCache = undefined;
  }

  /**
   * The ids of these people and their present groups. `files` is the hash of the work that was
   * marked. After a group has split, only those who still have that work count.
   */
  private ownersOfWork(people: readonly Person[], files?: string): string[] {
    const found = people.flatMap((person) => findAgain(person, this.directory));
    const holders = found.filter((student) => hasAttempt(student, files));
    const reached = (holders.length > 0 ? holders : found).flatMap((one) => this.groupOf(one));
    return [...new Set(reached.map(({ id }) => id))];
  }
}

export function isSameMarker(one: string, other: string): boolean {
  return one === other || markerKey(one) === markerKey(other);
}

export function markerKey(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/** The versions of each comment or saved comment, by its id. */
export function byThing<One extends EditVersion>(versions: readonly One[]): Map<string, One[]> {
  return groupBy(versions, (version) => version.of ?? version.id);
}

export function disagree(versions: readonly EditVersion[]): boolean {
  if (versions.length < 2) return false;
  return new Set(versions.map(({ value }) => JSON.stringify(value))).size > 1;
}

function savedFrom(id: string, all: readonly EditVersion<"saved">[]): SavedComment {
  const current = unreplaced(all);
  const { by, at, value: first } = all.find((one) => one.id === id) ?? all[0]!;
  const { text, item, deduction, retired } = current.at(-1)?.value ?? { ...first, retired: true };
  const rivals = disagree(current)
    ? current.map(({ by, at, value }) => ({ ...value, by, at }))
    : [];
  const versions = current.map((one) => one.id);
  return { id, by, at, text, item, deduction, retired: retired === true, versions, rivals };
}
