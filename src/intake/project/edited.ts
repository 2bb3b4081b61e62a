import { UserError } from "../../base/errors.js";
import { isScriptFile } from "../../base/file-kinds.js";
import { findSolutionModule } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { withoutComments } from "../../base/text/comments.js";
import { decodeText } from "../../base/text/decode.js";
import { LIMITS } from "../limits.js";
import type { Entry } from "../types.js";
import { bytesOf, withoutSpace } from "./findings.js";

/** The text without what a formatter changes, and code without its comments too. */
function gistOf(text: string, path: string): string {
  if (!isScriptFile(path)) return withoutSpace(text);
  return withoutComments(text).replace(/[\s;,()"']+/g, "");
}

/** The paths of the provided files whose copies differ from the starter's. */
export async function findEdited(
  copies: ReadonlyMap<string, Entry>,
  { provided, project, starter = {} }: ExpectedFiles,
): Promise<string[]> {
  const edited: string[] = [];
  for (const module of provided) {
    const path = findSolutionModule(project!.instructors, module) ?? "";
    const copy = copies.get(path);
    if (!copy || !Object.hasOwn(starter, path)) continue;
    const bytes = copy.size > LIMITS.projectFileBytes ? undefined : await bytesOf(copy);
    if (bytes instanceof UserError) continue;
    if (!bytes || gistOf(decodeText(bytes), path) !== gistOf(starter[path]!, path))
      edited.push(path);
  }
  return edited;
}
