import { Kept } from "./kept.js";

/** What is typed into a field outside a comment's editor, until it is sent or discarded. */
export type Typed = TypedPoints | TypedDecision | { kind: "shares"; text: string };

export interface TypedPoints {
  kind: "points";
  student: string;
  item: string;
  text: string;
  /** The hash of the work, and the versions, that the marker saw as they began to type. */
  files: string;
  basedOn: string[];
}

export interface TypedDecision {
  kind: "decision";
  student: string;
  /** The name of what is decided, such as "Excuse". */
  choice: string;
  figure: string;
  /** The reason. */
  text: string;
}

type Field = { kind: Typed["kind"]; student?: string; item?: string };

/** Each keystroke goes into the browser's storage, so that no key, click or reload loses it. */
export class TypedFields extends Kept<Typed> {
  in<Kind extends Typed["kind"]>(
    field: Field & { kind: Kind },
  ): Extract<Typed, { kind: Kind }> | undefined {
    return this.get(idOf(field)) as Extract<Typed, { kind: Kind }> | undefined;
  }

  keep(typed: Typed): void {
    this.set(idOf(typed), typed);
  }

  clear(field: Field): void {
    this.delete(idOf(field));
  }
}

export function idOf({ kind, student, item }: Field): string {
  return JSON.stringify([kind, student, item]);
}
