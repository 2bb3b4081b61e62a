import { fork } from "node:child_process";
import { UserError } from "../base/errors.js";
import { distPath } from "../base/installation.js";
import { packagedId } from "../grading/assignment/locate.js";
import type { Pack } from "../grading/assignment/types.js";
import { loadAssignment } from "../grading/load-assignment.js";
import type { Packed } from "./pack-process.js";

/** Packing leaves a compiler and its memory behind for good, so it gets a process of its own. */
export async function loadPack(reference: string, onNote: (note: string) => void): Promise<Pack> {
  if (packagedId(reference)) return loadAssignment(reference);
  const child = fork(distPath("site-pack.js"), [reference], {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", 2, 2, "ipc"],
  });
  const packed = await new Promise<Packed>((resolve, reject) => {
    child.on("message", resolve).on("error", reject);
    child.on("close", () => reject(new UserError(`Reading ${reference} was cut short.`)));
  });
  for (const warning of packed.warnings) onNote(`Warning: ${warning}`);
  if ("problem" in packed) throw new UserError(packed.problem);
  return packed.pack;
}
