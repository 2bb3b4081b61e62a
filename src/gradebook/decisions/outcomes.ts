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
  /** How many decisions each copy added. */
  copies: { path: string; added: number }[];
}

export interface PersonHistory {
  id: string;
  name: string;
  history: Decision[];
}
