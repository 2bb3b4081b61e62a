export * from "./authoring/index.js";
export { grade, type GradeOptions, type GradeResults } from "./run/grade.js";
