import { writeSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { distPath } from "../installation.js";
import { Cell, LAST_WORDS_FD, type Overrun } from "./watch-board.js";

/** What the pool has learned from this job's earlier deaths. */
export interface History {
  /** These calls ended a worker, so they are failed without being made. */
  overruns: Overrun[];
  /** Announce every call, so that even a crash without warning is placed. */
  traced: boolean;
}

const board = new Int32Array(new SharedArrayBuffer(Cell.Count * Int32Array.BYTES_PER_ELEMENT));
let history: History = { overruns: [], traced: false };

export function startWatchdog(parentPid: number): void {
  const thread = new Worker(distPath("watchdog.js"), { workerData: { board, parentPid } });
  // A worker must not run students' code unwatched.
  thread.on("error", (error) => {
    throw error;
  });
  thread.unref();
}

export async function watchJob<Output>(
  known: History,
  job: () => Promise<Output>,
): Promise<Output> {
  history = known;
  board[Cell.Job]!++;
  try {
    return await job();
  } finally {
    board[Cell.Job]!++;
  }
}

export function knownOverrun(sandbox: number): Overrun | undefined {
  return history.overruns.find((overrun) => overrun.sandbox === sandbox);
}

export function enterSandbox(sandbox: number, call: number, allowanceMs: number): void {
  board[Cell.Serial]!++;
  board[Cell.Call] = call;
  board[Cell.Allowance] = allowanceMs;
  board[Cell.Sandbox] = sandbox;
  if (history.traced) writeSync(LAST_WORDS_FD, `${JSON.stringify({ sandbox, call })}\n`);
}

export function leaveSandbox(): void {
  board[Cell.Sandbox] = 0;
  if (history.traced) writeSync(LAST_WORDS_FD, '{"sandbox":0,"call":null}\n');
}
