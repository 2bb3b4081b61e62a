import type { ExpectedFiles } from "../../base/sources.js";
import type { Pack } from "./types.js";

/** What intake looks for, with the starter files, so that an untouched one never hides real work. */
export function wantedBy({ outline, starter, project }: Pack): ExpectedFiles {
  const { files, optional, provided, aliases, declarations, extensions } = outline;
  const modules = { files, optional, provided, aliases, declarations, extensions };
  return { ...modules, starter, project: project?.layout };
}
