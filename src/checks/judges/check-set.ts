// A verb may stand for many checks, which are known only once the assignment is packed.
import type { SuiteMaterial, SuiteRequest, SuiteSurvey } from "../suites/material.js";
import type { OwnTestsMaterial, OwnTestsRequest } from "../suites/own-tests/material.js";
import type { Check, CheckContext, CheckGroup } from "./check.js";

export type Material = SuiteMaterial | OwnTestsMaterial;

/** What running the solution showed. */
export interface Survey {
  material: Material;
  /** For the instructor. `verify` fails on a fault. */
  remarks: { text: string; isFault: boolean }[];
  suite?: SuiteSurvey;
}

/** Make it with `suite` or `ownTests`. In `needs` it means all of its checks. */
export interface CheckSet extends CheckGroup {
  /** What to read from the assignment's folder. */
  readonly request: SuiteRequest | OwnTestsRequest;
  /** Its stack says where the grader made this set. */
  readonly origin: Error;
  /** Completes the material, in a worker, with the solution as the student. */
  survey(material: Material, context: SurveyContext): Promise<Survey>;
  /** By the id that each has within the set. None until the material is complete. */
  checks(material: Material, setId: string): [id: string, check: Check][];
}

export type SurveyContext = Pick<CheckContext, "student" | "sources" | "imports">;

export function isCheckSet(value: unknown): value is CheckSet {
  return typeof (value as CheckSet | undefined)?.survey === "function";
}
