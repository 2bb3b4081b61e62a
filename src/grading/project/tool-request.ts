// A student's project as its own TypeScript or ESLint sees it.
import { isUtf8 } from "node:buffer";
import type { Sources } from "../../base/sources.js";
import { isUntouched } from "../../source/analysis/findings.js";
import type { ToolRequest } from "../../source/analysis/jailed/protocol.js";
import type { Analysis } from "../../source/analysis/types.js";
import type { Pack } from "../assignment/types.js";
import { instructorsContents, studentsContents, type ProjectContents } from "./layout.js";

/** The tools ask only whether a picture is there. */
function asTexts(contents: ProjectContents): Record<string, string> {
  const textOf = (content: string | Buffer): string =>
    typeof content === "string" || isUtf8(content) ? String(content) : "";
  return Object.fromEntries(Object.entries(contents).map(([path, each]) => [path, textOf(each)]));
}

/** No test can be read through an import. A tsconfig.json may list one, so the public ones lie empty. */
function instructorsFiles(pack: Pack): ProjectContents {
  const files = instructorsContents(pack);
  for (const suite of Object.values(pack.materials)) {
    if (suite.kind !== "suite" || suite.isHidden) continue;
    Object.assign(files, instructorsContents(pack, suite));
    for (const path of suite.testFiles) files[path] = "";
  }
  return files;
}

export function toolRequest(pack: Pack, analysis: Analysis, sources: Sources): ToolRequest {
  const { places, settings } = analysis.installed!;
  const ours = { ...instructorsFiles(pack), ...settings };
  // A name with a line break could pass for another file's in what a compiler prints.
  const own = Object.fromEntries(
    Object.entries(studentsContents(pack, sources)).filter(([path]) => /^.*$/.test(path)),
  );
  const judged = Object.keys(sources.files).filter(
    (path) =>
      Object.hasOwn(own, path) &&
      !Object.hasOwn(ours, path) &&
      !isUntouched(sources.files[path]!, pack.starter[path]),
  );
  const { solutionPaths } = analysis.project;
  return { places, files: asTexts({ ...own, ...ours }), judged, solutionPaths };
}
