export * from "./authoring/index.js";
export type { CheckResult, StudentResult } from "./grading/types.js";
export { grade, type GradeOptions, type GradeResults } from "./run/grade.js";
export {
  term,
  type TermMark,
  type TermOptions,
  type TermResults,
  type TermStudent,
} from "./run/term.js";
export {
  tournament,
  type Standing,
  type TournamentOptions,
  type TournamentResult,
} from "./run/tournament.js";
