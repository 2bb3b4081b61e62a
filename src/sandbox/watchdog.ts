// A thread beside the one that runs isolates. Some code cannot be interrupted (a huge BigInt, one
// vast allocation), so every limit is enforced the same way: by ending the process.
import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { CALL_CPU_SECONDS, CALL_GROWTH_MB, JOB_GROWTH_MB, STALL_SECONDS } from "./limits.js";
import { Cell, LAST_WORDS_FD, type LastWords } from "./watch-board.js";

const SAMPLE_MS = 20;

const { board, parentPid } = workerData as { board: Int32Array; parentPid: number };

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
    return process.ppid !== parentPid;
  } catch {
    return true;
  }
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function memoryMb(): number {
  return process.memoryUsage.rss() / 2 ** 20;
}

let last = { job: 0, serial: 0, sandbox: 0, cpu: cpuMs() };
let memoryBeforeJob = memoryMb();
/** The samples that have found the worker at one and the same call. */
let stretch = { cpu: 0, samples: 0, memoryBefore: 0 };
/** Each sample's CPU time goes to the sandbox that it finds running, as in a profiler. */
const spent = new Map<number, number>();

function sample(): void {
  if (parentIsGone()) die();
  const cpu = cpuMs();
  const memory = memoryMb();
  const [job = 0, serial = 0, sandbox = 0, call = 0, allowance = 0] = board.slice();
  // The worker moved on while the cells were read, so they may not belong together.
  if (Atomics.load(board, Cell.Serial) !== serial) return;
  const used = cpu - last.cpu;
  const isSameStretch = job === last.job && serial === last.serial && sandbox === last.sandbox;
  if (job !== last.job) {
    spent.clear();
    memoryBeforeJob = memory;
  }
  last = { job, serial, sandbox, cpu };
  // Samples are counted in place of wall time, which a sleeping laptop would add to.
  stretch = isSameStretch
    ? { ...stretch, cpu: stretch.cpu + used, samples: stretch.samples + 1 }
    : { cpu: 0, samples: 0, memoryBefore: memory };
  if (job % 2 === 0) return;
  if (stretch.samples * SAMPLE_MS > STALL_SECONDS * 1000) die({ sandbox, call });
  if (sandbox === 0) return;
  spent.set(sandbox, (spent.get(sandbox) ?? 0) + used);
  if (stretch.cpu > CALL_CPU_SECONDS * 1000) die({ sandbox, call });
  if (memory - stretch.memoryBefore > CALL_GROWTH_MB) die({ sandbox, call });
  if (memory - memoryBeforeJob > JOB_GROWTH_MB) die({ sandbox, call });
  if (spent.get(sandbox)! > allowance) die({ sandbox, call: null });
}

setInterval(sample, SAMPLE_MS);
