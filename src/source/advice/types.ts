import type { Location } from "../../base/failure.js";

/** A sentence or two that lead a student to a slip. `backticks` mark code. */
export interface Advice {
  text: string;
  location?: Location;
  /** It accounts for the failure, so a hint about the logic would only distract. */
  isCause: boolean;
}

export function placeOf(location: Location | undefined): string {
  return location ? `${location.file}:${location.line}` : "Your code";
}
