import { readFileSync } from "node:fs";
import { locateAssignment, packagedId, packPath } from "./locate.js";
import type { Pack } from "./types.js";

/** A built-in assignment was packed by the build. Any other is packed now, from its folder. */
export async function loadAssignment(reference: string): Promise<Pack> {
  const id = packagedId(reference);
  if (id) return JSON.parse(readFileSync(packPath(id), "utf8")) as Pack;
  const folders = locateAssignment(reference);
  const { buildPack } = await import("./build-pack.js");
  return buildPack(folders, "instructor");
}
