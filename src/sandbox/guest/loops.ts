// Every loop in a student's code calls in here. That costs a read and a write until a call has lasted.
import type { LookPlan } from "../../base/node/loop-watch.js";
import { noteLoopTurn } from "./clock.js";
import { takePrinted } from "./console.js";
import { askHost } from "./host.js";
import { GuestCell, Tracing } from "./protocol.js";
import { LoopWatch } from "./stuck-loops.js";

/** Turns of any loop that are watched for one report. */
const TURNS_WATCHED = 20_000;
const FIRST_REPORT_BY_COUNT = 16;
const DEEPEST = 100;
const HALT = "This code has run out of time.";

const { create, freeze } = Object;
const { stringify } = JSON;
const { apply, set } = Reflect;
const { split } = String.prototype;
const RealError = Error;

let cells: Int32Array = new Int32Array(GuestCell.Count);
/** The loops met since the last report, by module and then by offset, and the same as JSON. */
let seen: Record<string, Record<number, true>> = create(null);
let sightings = "";
let turns = 0;
let nextReport = FIRST_REPORT_BY_COUNT;

export function shareCells(memory: SharedArrayBuffer): void {
  cells = new Int32Array(memory);
}

export function sharedMessage(): number {
  return cells[GuestCell.Message]!;
}

/** The function that a module's loops call at each turn. */
export function loopWatcher(module: string): (offset: number) => void {
  const turn = (offset: number): void => {
    noteLoopTurn();
    if (cells[GuestCell.Tracing] !== Tracing.Off) trace(module, offset);
  };
  turn.watch = freeze((plan: LookPlan) => new LoopWatch(module, plan));
  return freeze(turn);
}

/** Starts the time limit afresh, within a call that makes many draws. */
export function countDraw(): void {
  cells[GuestCell.Draw]!++;
  if (cells[GuestCell.Tracing] !== Tracing.Off) trace("", 1);
}

/** The same, while a large result is written out, which is our work and not the student's. */
export function countStretch(): void {
  cells[GuestCell.Stretch]!++;
}

/** What was seen of one call must not be reported of the next. */
export function forgetLoops(): void {
  if (turns === 0) return;
  seen = create(null);
  sightings = "";
  turns = 0;
  nextReport = FIRST_REPORT_BY_COUNT;
}

function trace(module: string, offset: number): void {
  const mode = cells[GuestCell.Tracing];
  if (mode === Tracing.Halting) throw HALT;
  if (typeof offset !== "number") return;
  const inModule = (seen[module] ??= create(null));
  if (inModule[offset] !== true) {
    inModule[offset] = true;
    sightings += `,[${stringify(module)},${offset},${stackDepth()}]`;
  }
  turns++;
  if (mode === Tracing.Throughout) {
    if (turns < nextReport) return;
    nextReport += turns < TURNS_WATCHED ? turns : TURNS_WATCHED;
    report();
  } else if (mode === Tracing.Asked || turns >= TURNS_WATCHED) {
    cells[GuestCell.Tracing] = mode === Tracing.Asked ? Tracing.On : Tracing.Off;
    // Where turns are slow, the watchdog asks again before a report is full.
    if (turns === 1) return;
    turns = 0;
    report();
  }
}

function report(): void {
  const text = `[0${sightings}]`;
  seen = create(null);
  sightings = "";
  askHost("printed", takePrinted());
  if (askHost("loops", text) === "halt") throw HALT;
}

function stackDepth(): number {
  const limit = RealError.stackTraceLimit;
  set(RealError, "stackTraceLimit", DEEPEST);
  const { stack } = new RealError();
  set(RealError, "stackTraceLimit", limit);
  return typeof stack === "string" ? (apply(split, stack, ["\n"]) as string[]).length : DEEPEST;
}
