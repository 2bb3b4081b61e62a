/**
 * A value that is shown as bare text, such as a constant's name. Only graders and their adapters
 * can make one, so a student cannot pass a string off as a word.
 */
export class Word {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  static is(value: unknown): value is Word {
    return typeof value === "object" && value !== null && #text in value;
  }

  toString(): string {
    return this.#text;
  }
}

/** Stands for what cannot leave the sandbox, such as a function. It equals nothing. */
export class Opaque {
  constructor(readonly description: string) {}
}
