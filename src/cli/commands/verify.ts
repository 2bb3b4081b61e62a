import { casualSeed } from "../../base/seeds.js";
import { locateAssignment } from "../../grading/assignment/locate.js";
import {
  verifyAssignment,
  type Verification,
  type VerifyOptions,
} from "../../publishing/verify/verify.js";

export type VerifyRequest = Omit<VerifyOptions, "seed"> & { seed?: number };

export function verify(assignment: string, request: VerifyRequest): Promise<Verification> {
  const seed = request.seed ?? casualSeed();
  return verifyAssignment(locateAssignment(assignment), { ...request, seed });
}
