import type { Book, BookEntry } from "../book-types.js";
import type { Allowance, Rules } from "../course/rules.js";
import type { ListedAssignment } from "./file.js";
import type { TermPerson } from "./people.js";

export interface TermAssignment extends ListedAssignment {
  book: Book;
  rules: Rules;
}

/** One student's place in one assignment, once their late days are spent. */
export interface TermSeat {
  person: TermPerson;
  entry: BookEntry;
  /** The days that they had when this assignment's turn came. */
  allowance: Allowance;
}
