import { execFile, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { distPath } from "../src/base/installation.js";

/** One line of the benchmark's table. A figure with no target is only reported. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  atLeast?: number;
  atMost?: number;
  /** The measurements that the value was worked out from. */
  detail?: string;
}

export interface Measured {
  seconds: number;
  /** The most resident memory of the process and all its descendants together. */
  peakMb: number;
  stdout: string;
}

const MEMORY_SAMPLE_MS = 250;

async function treeMemoryMb(root: number): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const rows = stdout
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));
  const tree = new Set([root]);
  for (const parent of tree) for (const [pid, ppid] of rows) if (ppid === parent) tree.add(pid!);
  return (
    rows.reduce((sum, [pid, , kilobytes]) => sum + (tree.has(pid!) ? kilobytes! : 0), 0) / 1024
  );
}

export interface MeasureOptions {
  cwd?: string;
  /** Sampling costs a little time, so it is done only where memory is the figure. */
  memory?: boolean;
  /** Exit codes that count as success. */
  codes?: number[];
}

/** Runs a Node script as a whole process, as a user would. */
export async function measureNode(
  args: string[],
  { cwd, memory, codes = [0] }: MeasureOptions = {},
): Promise<Measured> {
  const started = performance.now();
  const child = spawn(process.execPath, args, { cwd, stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text: string) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (output.stderr += text));
  let peakMb = 0;
  const sample = async (): Promise<void> => {
    const used = await treeMemoryMb(child.pid!);
    peakMb = Math.max(peakMb, used);
  };
  const sampler = memory ? setInterval(() => void sample(), MEMORY_SAMPLE_MS) : undefined;
  const code = await new Promise<number | null>((resolve) => child.on("close", resolve));
  clearInterval(sampler);
  if (!codes.includes(code ?? -1))
    throw new Error(`${args.join(" ")} exited with ${code}:\n${output.stderr}`);
  return { seconds: (performance.now() - started) / 1000, peakMb, stdout: output.stdout };
}

export function measureGradebox(args: string[], options?: MeasureOptions): Promise<Measured> {
  return measureNode([distPath("cli.js"), ...args], options);
}

let scratch: string | undefined;

/** A new empty folder, removed when the benchmark ends. */
export function scratchFolder(): string {
  if (!scratch) {
    const root = (scratch = mkdtempSync(join(tmpdir(), "gradebox-bench-")));
    process.on("exit", () => rmSync(root, { recursive: true, force: true }));
  }
  return mkdtempSync(join(scratch, "run-"));
}
