// A thread beside the one that runs isolates. It times calls, and asks the guest which loops a long
// one is in. Code that no loop can stop (a huge BigInt, one vast allocation) ends the process.
import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { GuestCell, Tracing } from "../guest/protocol.js";
import { CALL_GROWTH_HEAPS, GRACE_MS, SLOWEST_MACHINE, STALL_SECONDS } from "./limits.js";
import {
  BoardCell,
  HEARTBEAT_MS,
  LAST_WORDS_FD,
  type LastWords,
  type WatchdogData,
} from "./watch-board.js";

const SAMPLE_MS = 20;

const { board, guestCells, parentPid } = workerData as WatchdogData;

function die(words?: LastWords): void {
  try {
    if (words) writeSync(LAST_WORDS_FD, `${JSON.stringify({ ...words, certain: true })}\n`);
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
}

function parentIsGone(): boolean {
  try {
    // Windows never gives an orphan a new parent, so ask after the old one too.
    process.kill(parentPid, 0);
  } catch (error) {
    // In a jail the parent may be another user's, and so refuse the signal.
    if (process.platform !== "linux" || (error as NodeJS.ErrnoException).code !== "EPERM")
      return true;
  }
  return process.ppid !== parentPid;
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function memoryMb(): number {
  return process.memoryUsage.rss() / 2 ** 20;
}

function askForLoops(): void {
  for (const mode of [Tracing.Off, Tracing.On])
    Atomics.compareExchange(guestCells, GuestCell.Tracing, mode, Tracing.Asked);
}

let last = { job: 0, serial: 0, sandbox: 0, draw: 0, cpu: cpuMs() };
let memoryBeforeJob = memoryMb();
/** The samples that have found the worker at one and the same call, or draw within a call. */
let stretch = { cpu: 0, samples: 0, memoryBefore: 0 };
/** Each sample's CPU time goes to the sandbox that it finds running, as in a profiler. */
const spent = new Map<number, number>();

function sample(): void {
  if (parentIsGone()) die();
  const cpu = cpuMs();
  const memory = memoryMb();
  const [
    job = 0,
    serial = 0,
    sandbox = 0,
    call = 0,
    allowance = 0,
    limit = 0,
    callMb = 0,
    jobMb = 0,
  ] = board.slice();
  const draw =
    Atomics.load(guestCells, GuestCell.Draw) + Atomics.load(guestCells, GuestCell.Stretch);
  // The worker moved on while the cells were read, so they may not belong together.
  if (Atomics.load(board, BoardCell.Serial) !== serial) return;
  const used = cpu - last.cpu;
  const isSameStretch =
    job === last.job && serial === last.serial && sandbox === last.sandbox && draw === last.draw;
  if (job !== last.job) {
    spent.clear();
    memoryBeforeJob = memory;
  }
  last = { job, serial, sandbox, draw, cpu };
  // Samples are counted in place of wall time, which a sleeping laptop would add to.
  stretch = isSameStretch
    ? { ...stretch, cpu: stretch.cpu + used, samples: stretch.samples + 1 }
    : { cpu: 0, samples: 0, memoryBefore: memory };
  if (job % 2 === 0) return;
  const patience = Math.max(STALL_SECONDS * 1000, SLOWEST_MACHINE * limit);
  if (stretch.samples * SAMPLE_MS > patience) die({ sandbox: 0, call: null });
  if (sandbox === 0) return;

  const total = (spent.get(sandbox) ?? 0) + used;
  spent.set(sandbox, total);
  Atomics.store(board, BoardCell.CallMs, stretch.cpu);
  Atomics.store(board, BoardCell.TimedSerial, serial);
  if (total > allowance) Atomics.store(board, BoardCell.OverdrawnSerial, serial);
  if (isSameStretch || total > allowance) askForLoops();

  const grown = memory - stretch.memoryBefore;
  if (grown > callMb || memory - memoryBeforeJob > jobMb) die({ sandbox, call });
  if (stretch.cpu > limit + GRACE_MS) {
    const slowness = Math.max(1, (stretch.samples * SAMPLE_MS) / stretch.cpu);
    die({ sandbox, call, slowness, hasFilledHeap: grown > callMb / CALL_GROWTH_HEAPS });
  }
  if (total > allowance + limit + GRACE_MS) die({ sandbox, call: null });
}

setInterval(sample, SAMPLE_MS);
setInterval(() => {
  try {
    writeSync(LAST_WORDS_FD, "\n");
  } catch {
    // The command is stopped and the pipe is full, or it is gone, which the next sample finds.
  }
}, HEARTBEAT_MS);
