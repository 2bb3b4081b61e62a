import type { Location } from "../../base/failure.js";
import type { Use } from "./outline.js";
import type { OwnFile, Workspace } from "./workspace.js";

/** Each look-up of a line reads the source map. */
const MOST_USES_LOCATED = 20;

/** The line of the student's at which an error was thrown. */
export interface Site {
  file: OwnFile;
  location: Location;
  workspace: Workspace;
}

export function useAt<Found extends Use>(
  uses: Found[],
  { file, location }: Site,
): Found | undefined {
  const some = uses.slice(0, MOST_USES_LOCATED);
  return some.find(({ node }) => file.locate(node)?.line === location.line);
}

/** For a method of a provided type that is called alone, or on `this`. */
export function explainOthersMethod(name: string, { workspace }: Site): string | undefined {
  const owner = workspace.providedTypes.find(({ methods }) => methods.includes(name));
  if (!owner) return undefined;
  const parameter = new RegExp(`[(,] ?([\\w$]+): ${owner.name}\\b`).exec(
    workspace.starterCode,
  )?.[1];
  if (parameter === undefined) return undefined;
  return `\`${name}\` is a method of \`${owner.name}\`. Call it on one, as in \`${parameter}.${name}(…)\`.`;
}
