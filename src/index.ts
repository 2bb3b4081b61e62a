export * from "./checks/index.js";
export type { CheckResult, StudentResult } from "./base/results.js";
export { grade, term, tournament } from "./cli/api.js";
export type {
  GradeOptions,
  GradeResults,
  TermOptions,
  TournamentOptions,
} from "./cli/api-types.js";
export type { TermMark, TermResults, TermStudent } from "./gradebook/term/types.js";
export type { Standing, TournamentResult } from "./tournament/types.js";
