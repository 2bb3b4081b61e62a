// The worker's side of the watchdog.
import { writeSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { distPath } from "../../base/installation.js";
import { GuestCell } from "../guest/protocol.js";
import { CALL_GROWTH_HEAPS, JOB_GROWTH_HEAPS, SLOWEST_MACHINE, type Limits } from "./limits.js";
import {
  BoardCell,
  LAST_WORDS_FD,
  type CallPlace,
  type LastWords,
  type WatchdogData,
} from "./watch-board.js";

/** What the pool has learned from this job's earlier deaths. */
export interface History {
  /** These calls ended a worker, so they are failed without being made. */
  overruns: CallPlace[];
  /** Announce every call, so that even a crash without warning is placed. */
  traced: boolean;
  /**
   * Set once a call has run on where no loop could stop it. The engine then interrupts each call
   * after so many times its limit, since it counts wall time and the limit is on CPU time.
   */
  patience?: number;
}

/** The watchdog's count of CPU time lags by a few samples. */
const LAG_MS = 80;

function sharedCells(count: number): Int32Array<SharedArrayBuffer> {
  return new Int32Array(new SharedArrayBuffer(count * Int32Array.BYTES_PER_ELEMENT));
}

const board = sharedCells(BoardCell.Count);
export const guestCells = sharedCells(GuestCell.Count);
let history: History = { overruns: [], traced: false };
/** The calls of this job that have run out of memory. */
let outOfMemory: (CallPlace & { isQuiet: boolean })[] = [];
let isSecondRun = false;

export function startWatchdog(parentPid: number): void {
  const workerData: WatchdogData = { board, guestCells, parentPid };
  const thread = new Worker(distPath("watchdog.js"), { workerData });
  // A worker must not run students' code unwatched.
  thread.on("error", (error) => {
    throw error;
  });
  thread.unref();
  // The first heartbeat tells the pool that a worker can start in its jail.
  writeSync(LAST_WORDS_FD, "\n");
}

/**
 * An isolate that runs out of memory takes its loop's line and its output with it. The job is
 * then done a second time, in which those calls report as they go. One whose failure nobody will
 * read is not made again.
 */
export async function watchJob<Output>(
  known: History,
  limits: Limits,
  job: () => Promise<Output>,
): Promise<Output> {
  board[BoardCell.JobGrowthMb] = JOB_GROWTH_HEAPS * limits.memoryMb;
  history = known;
  outOfMemory = [];
  for (isSecondRun = false; ; isSecondRun = true) {
    board[BoardCell.Job]!++;
    const output = await job().finally(() => board[BoardCell.Job]!++);
    if (isSecondRun || outOfMemory.every(({ isQuiet }) => isQuiet)) return output;
  }
}

/** For work in another process, which has limits of its own and may be serving others first. */
export function waitWithoutStalling<Result>(work: Promise<Result>): Promise<Result> {
  const beat = setInterval(() => board[BoardCell.Serial]!++, 1_000);
  return work.finally(() => clearInterval(beat));
}

/** What earlier runs of this job say of a call: the limit that it passes, or that it is to be traced. */
export function knownOf(
  sandbox: number,
  call: number,
): "time" | "memory" | "total" | "trace" | undefined {
  if (history.overruns.length === 0 && !isSecondRun) return undefined;
  const isHere = (place: CallPlace): boolean =>
    place.sandbox === sandbox && (place.call ?? call) === call;
  const death = history.overruns.find(isHere);
  if (death) return death.call === null ? "total" : death.slowness ? "time" : "memory";
  const filled = isSecondRun ? outOfMemory.find(isHere) : undefined;
  return filled && (filled.isQuiet ? "memory" : "trace");
}

export function patienceFor(limitMs: number): number | undefined {
  return history.patience && Math.ceil(history.patience * (limitMs + LAG_MS));
}

/** A call was interrupted with CPU time left, so nothing of this job may count. The pool does it again. */
export function dieOfHaste(waitedMs: number): void {
  const slowness = Math.min(waitedMs / (callMs() + LAG_MS), SLOWEST_MACHINE);
  const words: LastWords = { sandbox: 0, call: null, slowness, certain: true };
  writeSync(LAST_WORDS_FD, `${JSON.stringify(words)}\n`);
  process.kill(process.pid, "SIGKILL");
}

export function noteOutOfMemory(place: CallPlace, isQuiet: boolean): void {
  outOfMemory.push({ ...place, isQuiet });
}

export function enterSandbox(
  sandbox: number,
  call: number,
  allowanceMs: number,
  limitMs: number,
  heapMb: number,
): void {
  board[BoardCell.Serial]!++;
  board[BoardCell.CallLimitMs] = patienceFor(limitMs) ?? limitMs;
  board[BoardCell.CallGrowthMb] = CALL_GROWTH_HEAPS * heapMb;
  // A suite's isolate is larger than the assignment's others.
  board[BoardCell.JobGrowthMb] = Math.max(
    board[BoardCell.JobGrowthMb]!,
    (CALL_GROWTH_HEAPS + 1) * heapMb,
  );
  board[BoardCell.Call] = call;
  board[BoardCell.Allowance] = allowanceMs;
  board[BoardCell.Sandbox] = sandbox;
  if (history.traced) writeSync(LAST_WORDS_FD, `${JSON.stringify({ sandbox, call })}\n`);
}

export function leaveSandbox(): void {
  board[BoardCell.Sandbox] = 0;
  if (history.traced) writeSync(LAST_WORDS_FD, '{"sandbox":0,"call":null}\n');
}

/** The CPU time of the latest call, as far as the watchdog has seen it. */
export function callMs(): number {
  return board[BoardCell.TimedSerial] === board[BoardCell.Serial] ? board[BoardCell.CallMs]! : 0;
}

/** Whether the sandbox of the latest call is past its allowance. */
export function isOverdrawn(): boolean {
  return board[BoardCell.OverdrawnSerial] === board[BoardCell.Serial];
}
