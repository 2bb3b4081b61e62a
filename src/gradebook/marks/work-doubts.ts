// The doubts that one submission raises by itself, for `check` and the hosted graders, which have no book.
import { groupBy } from "../../base/group-by.js";
import type { Graded, Hold } from "../../base/results.js";
import type { Concern } from "../../intake/types.js";

/** The concerns that withhold the mark of a project whose tests fail, by the doubt that they raise. */
export const WITHHOLDING_CONCERNS = {
  "edited-provided": ["edited"],
  "unsure-files": ["left-out", "guess"],
} satisfies Record<string, Concern["kind"][]>;

export interface WorkDoubt {
  kind: Hold["kind"] | keyof typeof WITHHOLDING_CONCERNS;
  details: string[];
}

/** `concerns` are those of a project. In other assignments they withhold nothing. */
export function doubtsOfWork({ holds = [], checks }: Graded, concerns: Concern[]): WorkDoubt[] {
  const fails = checks.some(({ status }) => status === "failed");
  const raised = Object.entries<string[]>(WITHHOLDING_CONCERNS).flatMap(([doubt, kinds]) =>
    concerns
      .filter(({ kind }) => fails && kinds.includes(kind))
      .map(({ text }) => ({ kind: doubt as WorkDoubt["kind"], detail: text })),
  );
  return [...groupBy([...holds, ...raised], ({ kind }) => kind)].map(([kind, all]) => ({
    kind,
    details: [...new Set(all.map(({ detail }) => detail))].filter(Boolean),
  }));
}

/** What a student is told. It has no details of meddling, which code could fill with a hidden test. */
export function tellStudent({ kind, details }: WorkDoubt): string {
  switch (kind) {
    case "unknown-package":
      return `Your code imports ${details.join(", ")}, which the course's project does not have. Do without, or ask your instructor to allow it.`;
    case "forged":
      return "Your code seems to meddle with the test runner. Leave the runner, the tests and JavaScript's built-ins as they are.";
    case "needs-runner":
      return "Your code uses a part of Node that the grader's sandbox lacks. Do without, or ask your instructor.";
    case "edited-provided":
      return `Tests fail, and your changes to ${details.join(", ")} were not used. Undo them, and put your code in your own files.`;
    case "unsure-files":
      return `Tests fail, and some of your files were left out or placed by a guess. ${details.join(" ")} Keep the project's own folders.`;
  }
}
