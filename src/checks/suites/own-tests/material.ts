// What a pack holds for marking students' own tests.
import type { Sources } from "../../../base/sources.js";

export interface OwnTestsRequest {
  kind: "own tests";
  /** The module in which students write their tests. */
  file: string;
  /** How many mutants to add to the wrong solutions, at most. */
  mutants: number;
}

/** A wrong solution, or a mutant of the right one. */
export interface FaultySolution {
  id: string;
  /** What the student is told of it. */
  description: string;
  isMutant: boolean;
  sources: Sources;
}

export interface OwnTestsMaterial {
  kind: "own tests";
  /** The modules that tests are expected to import. */
  subjects: string[];
  /** Absent from a kit. Every module of these solutions is an entry. */
  secret?: {
    right: Sources;
    faults: FaultySolution[];
    /** The mutants that the instructor's own tests miss have been dropped. */
    isSurveyed?: boolean;
  };
}
