// The last step of the build. Packing ahead of time keeps esbuild out of every command's start.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../src/base/installation.js";
import { writeAtomically } from "../src/base/storage/atomic.js";
import { buildPack } from "../src/grading/assignment/build-pack.js";
import { builtInFolders, holdsAssignment, packPath } from "../src/grading/assignment/locate.js";

const ids = readdirSync(join(packageRoot, "graders")).filter((id) =>
  holdsAssignment(builtInFolders(id).grader),
);
for (const id of ids) {
  writeAtomically(packPath(id), JSON.stringify(await buildPack(builtInFolders(id), "instructor")));
}
