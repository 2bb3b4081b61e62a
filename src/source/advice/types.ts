import type { Location } from "../../base/failure.js";

/** A sentence or two that lead a student to a slip. `backticks` mark code. */
export interface Advice {
  text: string;
  location?: Location;
  /** It accounts for the failure, so a hint about the logic would only distract. */
  isCause: boolean;
}

/** A slip that throws nothing at its own line, and that may lie behind a failure. */
export interface Suspect {
  /** The functions that it affects. With "" among them, it affects all. */
  within: string[];
  /** Worked out only when it is shown. */
  describe(): { text: string; location?: Location };
}

export function placeOf(location: Location | undefined): string {
  return location ? `${location.file}:${location.line}` : "Your code";
}
