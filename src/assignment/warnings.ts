import type { UnknownOption } from "../authoring/unknown-options.js";
import { frameInGrader, placeOf } from "./places.js";
import type { Pack } from "./types.js";

let listener = (warning: string): void => process.emitWarning(warning, "GraderWarning");
const announced = new Set<string>();

/** Says where warnings about a grader go. Without it they are warnings of the process. */
export function onGraderWarning(listen: typeof listener): void {
  listener = listen;
}

/** A command may pack one grader several times, and each warning is still given once. */
export function announce(id: string, warnings: string[]): void {
  for (const text of warnings.map((warning) => `${id}/${warning}`)) {
    if (!announced.has(text)) listener(text);
    announced.add(text);
  }
}

/** The warning, behind the option's own line if the call spells it out, or else the call's. */
export function describeUnknownOption(
  { name, message, origin }: UnknownOption,
  script: Pack["grader"],
): string {
  const call = frameInGrader(origin);
  if (!call) return `grader.ts: ${message}`;
  const lines = script.code.split("\n");
  const indentOf = (line: number): number => lines[line - 1]?.search(/\S/) ?? 0;
  const key = new RegExp(`(?<=^ *|[{,] )"?${name.replace(/\W/g, "\\$&")}"?([:(,]| }|$)`);
  // The bundler indents all the further lines of a call.
  for (let { line } = call; line === call.line || indentOf(line) > indentOf(call.line); line++) {
    const column = lines[line - 1]!.search(key);
    if (column >= 0) return placeOf({ line, column }, script) + message;
  }
  return placeOf(call, script) + message;
}
