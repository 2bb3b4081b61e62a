import type { Survey } from "../../checks/judges/check-set.js";
import type { LoadedAssignment } from "./loaded-assignment.js";

/** Lets one of the grader's sets of checks try the solution. */
export async function surveySet(assignment: LoadedAssignment, id: string): Promise<Survey> {
  const { grader, pack } = assignment;
  const student = (await assignment.enterSolution())!;
  student.enterScope(id);
  const { set } = grader.sets.find((named) => named.id === id)!;
  const imports = { wanted: pack.outline, packages: pack.packages };
  return set.survey(pack.materials[id]!, { student, sources: pack.solution!, imports });
}
