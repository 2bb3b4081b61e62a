import type { BookEntry } from "../../gradebook/book-types.js";
import { wordDoubt } from "../../gradebook/marks/doubt-kinds.js";
import type { GradeResults } from "../api-types.js";

/** A student as `grade --json` and `report --json` give them. */
export function markedStudent(
  entry: BookEntry,
  // The doubts say all that the holds do.
  { holds, ...result } = entry.result,
): GradeResults["students"][0] {
  const { mark, doubts, student } = entry;
  const { copiedPlayer } = student;
  return { ...result, mark, doubts: doubts.map(wordDoubt), ...(copiedPlayer && { copiedPlayer }) };
}
