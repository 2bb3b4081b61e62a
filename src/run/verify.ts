import { locateAssignment } from "../assignment/locate.js";
import { casualSeed } from "../seeds.js";
import { verifyAssignment, type Verification, type VerifyOptions } from "../verify/verify.js";

export type VerifyRequest = Omit<VerifyOptions, "seed"> & { seed?: number };

export function verify(assignment: string, request: VerifyRequest): Promise<Verification> {
  const seed = request.seed ?? casualSeed();
  return verifyAssignment(locateAssignment(assignment), { ...request, seed });
}
