// Reads what processes use from a folder such as Linux's /proc.
import { readdirSync, readFileSync, statSync, writeFileSync, type Stats } from "node:fs";
import { attempt } from "../../base/attempt.js";

export interface ProcessSample {
  pid: number;
  parent: number;
  group: number;
  residentBytes: number;
  /** Counts a page that several processes share only once among them. It is slow to find. */
  fairBytes?(): number;
  /** The time on a core includes that of the children that the process has waited for. */
  times?: { cpuSeconds: number; waitedSeconds: number };
}

const TICKS_A_SECOND = 100;

export function pidsIn(proc: string): number[] {
  return readdirSync(proc).map(Number).filter(Number.isInteger);
}

/** Gives no text for a process that has gone, or that keeps the file to itself. */
export function readOfProcess(proc: string, pid: number, file: string): string {
  return attempt(() => readFileSync(`${proc}/${pid}/${file}`, "utf8")) ?? "";
}

function bytesIn(text: string, fields: RegExp): number {
  return [...text.matchAll(fields)].reduce((sum, [, kb]) => sum + Number(kb) * 1024, 0);
}

/** Undefined for a process that has ended. */
export function sampleOf(proc: string, pid: number): ProcessSample | undefined {
  const read = (file: string): string => readOfProcess(proc, pid, file);
  const stat = read("stat");
  // The process's name comes first, in brackets, and may itself hold any character.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const isHeadless = fields[0] === "Z";
  if (stat === "" || (isHeadless && Number(fields[17]) <= 1)) return undefined;
  // A process whose first thread has ended shows its memory only through another thread.
  const thread = isHeadless ? `task/${attempt(() => pidsIn(`${proc}/${pid}/task`).at(-1))}/` : "";
  const resident = (): number => bytesIn(read(`${thread}status`), /^(?:VmRSS|VmSwap):\s+(\d+)/gm);
  return {
    pid,
    parent: Number(fields[1]),
    group: Number(fields[2]),
    residentBytes: resident(),
    fairBytes: () =>
      bytesIn(read(`${thread}smaps_rollup`), /^(?:Pss|SwapPss):\s+(\d+)/gm) || resident(),
    times: {
      cpuSeconds: fields.slice(11, 15).reduce((sum, n) => sum + Number(n), 0) / TICKS_A_SECOND,
      waitedSeconds: Number(read("schedstat").split(" ")[1] ?? 0) / 1e9,
    },
  };
}

/** Files that a process has deleted but holds open, which still take room on the disk. */
export function deletedFilesOf(pid: number): Stats[] {
  return (attempt(() => readdirSync(`/proc/${pid}/fd`)) ?? [])
    .flatMap((fd) => attempt(() => statSync(`/proc/${pid}/fd/${fd}`)) ?? [])
    .filter((stats) => stats.isFile() && stats.nlink === 0);
}

/** If Linux runs out of memory, it kills this process and its later children before any other. */
export function offerToKernel(pid: number): void {
  attempt(() => writeFileSync(`/proc/${pid}/oom_score_adj`, "1000"));
}

/** False if the process has already gone, or is beyond this user's reach. */
export function killProcess(pid: number): boolean {
  return attempt(() => process.kill(pid, "SIGKILL")) ?? false;
}
