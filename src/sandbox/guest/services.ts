// What the platform's modules get from "gradebox:runtime". Students' code cannot import it, but
// could catch it by replacing a built-in, so none of it may give more than those modules do.
import { readClock, START_TIME } from "./clock.js";
import { askHost } from "./host.js";

export { currentTime, START_TIME as startTime } from "./clock.js";
export { canPrint, print, printStyle, roomToPrint } from "./console.js";
export {
  addTask,
  addTick,
  cancelTask,
  catchUncaught,
  holdTask,
  type LoopTask,
} from "./event-loop.js";
export { isAnythingForbidden } from "./forbidden.js";
export { labelled, missingMessage, withMissing } from "./missing.js";
export { forCaller, keyTo, notice } from "./observer.js";
export {
  canPrintError,
  changeFolder,
  exit,
  offerFiles,
  printError,
  programArguments,
  PROJECT_ROOT as projectRoot,
  takeStdin,
  whenIdle,
  workingFolder,
} from "./program.js";
export { random } from "./random.js";
export { notePrinter } from "./stuck-loops.js";
export { show } from "../values/show.js";

/** Milliseconds since the load began. It counts as a reading of the clock. */
export function elapsedTime(): number {
  return readClock() - START_TIME;
}

/** The paths of the assignment's data files within the project, and of folders, which end in "/". */
export function dataFiles(): string[] {
  return JSON.parse(askHost("data files")) as string[];
}

/** One such file's bytes, in base64. */
export function readData(path: string): string {
  return askHost("data", path);
}

/** The same as UTF-8 text, which the host decodes many times faster than the guest could. */
export function readDataText(path: string): string {
  return askHost("data text", path);
}
