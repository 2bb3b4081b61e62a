/** What the host knows of a stand-in for a value that stays in the sandbox. */
export interface Live {
  /** Its class's name, or another word for what it is. */
  noun: string;
  /** The export's name, if it is the subject. */
  name?: string;
  /** A copy of the value as it is now. */
  content(): unknown;
  /** The last call that gave it was of one of its own methods, so it equals `word("this")`. */
  isReceiver: boolean;
}

const standIns = new WeakMap<object, Live>();
/** The guest never holds one, and so calls no method of WeakMap that a student could replace. */
let hasAny = false;

export function markLive(standIn: object, live: Live): void {
  hasAny = true;
  standIns.set(standIn, live);
}

export function liveOf(value: unknown): Live | undefined {
  return hasAny ? standIns.get(value as object) : undefined;
}

/** A stand-in's copy, and any other value as it is. */
export function contentOf(value: unknown): unknown {
  const live = liveOf(value);
  return live ? live.content() : value;
}
