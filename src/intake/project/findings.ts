import { UserError } from "../../base/errors.js";
import { decodeFile, type DecodedFile } from "../../base/text/decode.js";
import { explainChoice, isGuess, type CandidateFile } from "../choose.js";
import { LIMITS } from "../limits.js";
import { UnreadableError } from "../tree.js";
import { raiseOtherLanguage, type OtherLanguage } from "../other-language.js";
import type { Concern, Entry } from "../types.js";

const MOST_NOTES = 100;
const MOST_CONCERNS = 20;

/** A file's bytes, or the end of a sentence that says why it has none. */
export async function bytesOf(entry: Entry): Promise<Buffer | UserError> {
  try {
    return await entry.read();
  } catch (error) {
    if (error instanceof UserError && !(error instanceof UnreadableError)) return error;
    throw error;
  }
}

export function withoutSpace(text: string): string {
  return text.replace(/\s+/g, "");
}

/** What has been read of one submission while its files are placed, and what is to be said of it. */
export class Findings {
  readonly #notes = new Set<string>();
  readonly #concerns = new Map<string, Concern>();
  readonly #texts = new Map<Entry, string | undefined>();
  readonly #decoded = new Map<Entry, DecodedFile>();
  #bytes = 0;

  constructor(private readonly starter: Record<string, string> = {}) {}

  get notes(): string[] {
    return [...this.#notes];
  }

  get concerns(): Concern[] {
    return [...this.#concerns.values()];
  }

  note(text: string): void {
    if (this.#notes.size < MOST_NOTES) this.#notes.add(text);
  }

  raise(kind: Concern["kind"], text: string): void {
    if (this.#concerns.size < MOST_CONCERNS) this.#concerns.set(text, { kind, text });
  }

  raiseLanguage(other: OtherLanguage): void {
    if (this.#concerns.size < MOST_CONCERNS) raiseOtherLanguage(this.#concerns, other);
  }

  /** Tells both the student and the instructor. */
  warn(kind: Concern["kind"], text: string): void {
    this.note(text);
    this.raise(kind, text);
  }

  explain(chosen: CandidateFile, other: CandidateFile): void {
    if (isGuess(chosen, other)) this.warn("guess", explainChoice(chosen, other));
    else this.note(explainChoice(chosen, other));
  }

  /** Undefined for a link, and past the limits, so that a zip of rivals is never unpacked whole. */
  async textOf(entry: Entry): Promise<string | undefined> {
    if (this.#texts.has(entry)) return this.#texts.get(entry);
    if (entry.size > LIMITS.searchedFileBytes || this.#bytes + entry.size > LIMITS.projectBytes)
      return undefined;
    this.#bytes += entry.size;
    const bytes = await bytesOf(entry);
    this.#texts.set(entry, bytes instanceof UserError ? undefined : this.decode(entry, bytes).text);
    return this.#texts.get(entry);
  }

  /** Finding a file's encoding costs more than reading it, so that is done once. */
  decode(entry: Entry, bytes: Buffer): DecodedFile {
    if (!this.#decoded.has(entry)) this.#decoded.set(entry, decodeFile(bytes));
    return this.#decoded.get(entry)!;
  }

  starterOf(place: string): string | undefined {
    return Object.hasOwn(this.starter, place) ? this.starter[place] : undefined;
  }

  /** Whether a file is empty, or the same as the starter's file at `place`. */
  async isUntouched(entry: Entry, place: string): Promise<boolean> {
    const text = await this.textOf(entry);
    if (text === undefined) return false;
    return ["", withoutSpace(this.starterOf(place) ?? "")].includes(withoutSpace(text));
  }

  async areSame(one: Entry, other: Entry): Promise<boolean> {
    if (one.size !== other.size) return false;
    const text = await this.textOf(one);
    return text !== undefined && text === (await this.textOf(other));
  }
}
