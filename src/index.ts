export * from "./checks/index.js";
export type { CheckResult, StudentResult } from "./base/results.js";
export { grade, type GradeOptions, type GradeResults } from "./cli/commands/grade.js";
export {
  term,
  type TermMark,
  type TermOptions,
  type TermResults,
  type TermStudent,
} from "./cli/commands/term.js";
export {
  tournament,
  type Standing,
  type TournamentOptions,
  type TournamentResult,
} from "./cli/commands/tournament.js";
