import { readFileSync } from "node:fs";
import { hashOf } from "../base/hash.js";
import { installedVersions } from "../base/installation.js";
import { gradingVersions } from "../sandbox/host/versions.js";
import { toolsOf } from "../source/analysis/types.js";
import { locateAssignment, packagedId, packPath } from "./assignment/locate.js";
import type { Pack } from "./assignment/types.js";

/** Its fingerprint covers Node and the libraries too, which may have changed since it was packed. */
export async function loadAssignment(reference: string): Promise<Pack> {
  const pack = await findPack(reference);
  const tools = installedVersions(Object.keys(toolsOf(pack.prepared)));
  return { ...pack, fingerprint: hashOf([pack.fingerprint, gradingVersions(), tools]) };
}

/** A built-in assignment was packed by the build. Any other is packed now, from its folder. */
async function findPack(reference: string): Promise<Pack> {
  const id = packagedId(reference);
  if (id) return JSON.parse(readFileSync(packPath(id), "utf8")) as Pack;
  const folders = locateAssignment(reference);
  const { packAssignment } = await import("./pack-assignment.js");
  return packAssignment(folders);
}
