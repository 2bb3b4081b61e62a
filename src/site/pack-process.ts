// Packs one assignment, and sends the pack to the site that started this process.
import { messageOf } from "../base/errors.js";
import type { Pack } from "../grading/assignment/types.js";
import { onGraderWarning } from "../grading/assignment/warnings.js";
import { loadAssignment } from "../grading/load-assignment.js";

export type Packed = { warnings: string[] } & ({ pack: Pack } | { problem: string });

const warnings: string[] = [];
onGraderWarning((warning) => warnings.push(warning));
const packed: Packed = await loadAssignment(process.argv[2]!).then(
  (pack) => ({ warnings, pack }),
  (error) => ({ warnings, problem: messageOf(error) }),
);
process.send!(packed, () => process.exit());
