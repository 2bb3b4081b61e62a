import { printableLine, type StudentFault } from "gradebox";

/** One line that is safe for a terminal. */
export function describeFault({ failure: { reason, location } }: StudentFault): string {
  return printableLine(reason + (location ? ` (${location.file}:${location.line})` : ""));
}
