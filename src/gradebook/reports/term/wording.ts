import { formatPoints } from "../../../base/text/points.js";
import type { TermMark } from "../../term/types.js";

const WORDS = { excused: "excused", incomplete: "no mark", unlisted: "not listed" };

/** A mark in a table. One that is not known is said in words, never as 0. */
export function markText({ status, soFar, outOf }: TermMark): string {
  if (status === "final") return formatPoints(soFar!, outOf);
  return status === "unmarked" ? `${formatPoints(soFar!, outOf)} so far` : WORDS[status];
}
