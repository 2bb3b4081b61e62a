import type { Book, BookEntry } from "../../gradebook/book-types.js";
import type { LoggedStep } from "../../gradebook/decisions/steps.js";
import type { Decision } from "../../gradebook/decisions/types.js";

export interface Decided {
  book: Book;
  before: BookEntry;
  after: BookEntry;
  hasLatePolicy: boolean;
}

export interface Merged {
  before: Book;
  book: Book;
  /** The steps that each copy added, and whether the copy was a lone decisions.json. */
  copies: { path: string; taken: LoggedStep[]; isAlone: boolean }[];
}

export interface PersonHistory {
  id: string;
  name: string;
  history: Decision[];
}
