import type { ExpectedFiles } from "../../base/sources.js";
import type { Pack } from "./types.js";

/** What intake looks for, with the starter files, so that an untouched one never hides real work. */
export function wantedBy({ outline, starter }: Pack): ExpectedFiles {
  const { files, optional, provided, aliases, declarations, extensions } = outline;
  return { files, optional, provided, aliases, declarations, extensions, starter };
}
