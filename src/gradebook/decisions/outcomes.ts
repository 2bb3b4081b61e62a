import type { Book, BookEntry } from "../types.js";
import type { Decision } from "./types.js";

export interface Decided {
  book: Book;
  before: BookEntry;
  after: BookEntry;
  hasLatePolicy: boolean;
}

export interface Merged {
  before: Book;
  book: Book;
  /** How many decisions and steps of marking each copy added, and whether it was a lone file. */
  copies: { path: string; added: number; steps: number; isAlone: boolean }[];
}

export interface PersonHistory {
  id: string;
  name: string;
  history: Decision[];
}
