// All that a grader may import from "gradebox". Released names stay as they are.
import { Word } from "../sandbox/values/word.js";

export { default as fc } from "fast-check";
export { UserError } from "../base/errors.js";
export type { Cause, Drawing, Failure, Finding, Location } from "../base/failure.js";
export { failureText } from "../base/failure-text.js";
export { StudentFault } from "../sandbox/host/fault.js";
export { deriveSeed } from "../base/seeds.js";
export { runScreen } from "../base/terminal/run-screen.js";
export type { Screen, ScreenControl, ScreenSize } from "../base/terminal/screen.js";
export { beside, box, styled } from "../base/terminal/view.js";
export type { BoxOptions, TextColor, TextStyle, View } from "../base/terminal/view.js";
export { isolated } from "../base/text/isolated.js";
export { plural } from "../base/text/plural.js";
export { printable, printableLine } from "../base/text/printable.js";
export { equal } from "../sandbox/values/compare.js";
export { seededRandom } from "../sandbox/values/random.js";
export { show } from "../sandbox/values/show.js";
export type { Word };
export { apartFrom } from "./verbs/apart-from.js";
export { assignment, command, type Assignment } from "./verbs/assignment.js";
export type { Check, CheckOptions } from "./judges/check.js";
export {
  exportedClass,
  type CallRule,
  type ClassSubject,
  type SequenceOptions,
} from "./verbs/class-subject.js";
export type { CommandContext, Contestant, Simulation, Task } from "./games/commands.js";
export { exported, type Example, type FunctionSubject } from "./verbs/function-subject.js";
export { program, type ProgramSubject } from "./verbs/program-subject.js";
export type { ProgramExample } from "./judges/program-expectations.js";
export type { ProgramOutput } from "../sandbox/host/run-program.js";
export { lints, typeChecks } from "./verbs/static-checks.js";
export type { CheckSet } from "./judges/check-set.js";
export { ownTests, type OwnTestsOptions } from "./verbs/own-tests.js";
export { suite, type SuiteOptions } from "./verbs/suite.js";
export type { Game, GameResult, PlayOptions } from "./games/game.js";
export type {
  ChartSeries,
  LegendEntry,
  Replay,
  ReplayDrawing,
  ReplayExtras,
  ReplayView,
} from "./games/replay.js";
export type { Facts } from "./games/facts.js";
export { Scout, type Scouting, type ScoutingRow } from "./games/scouting.js";
export { scoutingText } from "./games/scouting-text.js";
export type { Channel, Entrant, Sandbox } from "../sandbox/host/types.js";
export type { GamesContext } from "./judges/series.js";
export type { AdapterTools, Remote, RemoteObject } from "../sandbox/host/subject.js";
export type { Trial } from "./judges/trial.js";

/** A value that a failure shows as bare text. It equals an adapter's word with the same text. */
export function word(text: string): Word {
  return new Word(text);
}
