// Starts a command outside any namespace, and ends every process that comes of it.
import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { constants } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onExit } from "signal-exit";
import { backstops, type ShellCommand } from "./cell.js";
import { killProcess, offerToKernel, type ProcessSample } from "./processes.js";
import { Tracker, userMark, type Mark } from "./tracker.js";
import type { JailLimits } from "./types.js";

/** How long output is awaited from a process that could not be found, and so still lives. */
const LAST_OUTPUT_MS = 1_000;

export interface ProcessTree {
  ended: Promise<number>;
  processes(): ProcessSample[];
  kill(): void;
}

interface TreeOptions {
  cwd: string;
  wrapper: string[];
  owner: number | undefined;
  limits: JailLimits;
  onOutput(chunk: Buffer): void;
}

interface Started {
  child: ChildProcessWithoutNullStreams;
  processes(): ProcessSample[];
  /** Says whether it found any process to kill. */
  kill(): boolean;
}

export function startTree(command: ShellCommand, options: TreeOptions): ProcessTree {
  const start = process.platform === "win32" ? startOnWindows : startOnPosix;
  const { child, processes, kill } = start(command, options);
  const stopWatching = onExit(() => void kill());
  const closed = new Promise((resolve) => child.on("close", resolve));
  child.stdout.on("data", options.onOutput);
  child.stderr.on("data", options.onOutput);
  async function end(): Promise<number> {
    const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    while (kill()) await sleep(1);
    await Promise.race([closed, sleep(LAST_OUTPUT_MS, undefined, { ref: false })]);
    for (const pipe of child.stdio) pipe?.destroy();
    return code ?? 128 + constants.signals[signal];
  }
  return { ended: end().finally(stopWatching), processes, kill };
}

function startOnWindows({ line, env }: ShellCommand, { cwd }: TreeOptions): Started {
  const child = spawn(line, { cwd, env, shell: true, windowsHide: true });
  child.stdin.end();
  const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  function kill(): boolean {
    if (child.pid === undefined || child.exitCode !== null) return false;
    return spawnSync(taskkill, ["/pid", String(child.pid), "/t", "/f"]).status === 0;
  }
  return { child, processes: () => [], kill };
}

function startOnPosix(
  { line, env }: ShellCommand,
  { cwd, wrapper, owner, limits }: TreeOptions,
): Started {
  const mark: Mark =
    owner === undefined ? { file: "environ", text: randomUUID() } : userMark(owner);
  // The guard in the background ends the run when its input closes, as it does if Gradebox dies.
  // It keeps to the system's programs, since it may be root and the project's path is not.
  const script = `exec 3<&0 </dev/null
    { read -r _ <&3
      PATH=/usr/bin:/bin
      for round in 1 2 3 4 5 6 7 8; do
        for file in $(grep -lsF "$0" /proc/[0-9]*/${mark.file}); do
          pid=\${file%/*}; kill -KILL "\${pid#/proc/}"
        done
      done
      kill -KILL -$$
    } >/dev/null 2>&1 &
    ${backstops(limits, owner !== undefined)}
    GRADEBOX_RUN=$0 "$@" 2>&1 3<&-`;
  const args = ["-c", script, mark.text, ...wrapper, "/bin/sh", "-c", line];
  const child = spawn("/bin/sh", args, { cwd, env, detached: true });
  if (child.pid === undefined) return { child, processes: () => [], kill: () => false };
  offerToKernel(child.pid);
  const tracker = new Tracker(child.pid, mark);
  function kill(): boolean {
    const found = tracker.freshProcesses();
    // A signal to a group also reaches a child that is being forked at that moment.
    const leaders = new Set([child.pid!, ...found.map(({ pid }) => pid)]);
    const targets = new Set(found.map(({ pid, group }) => (leaders.has(group) ? -group : pid)));
    return [...targets].filter(killProcess).length > 0;
  }
  return { child, processes: () => tracker.processes(), kill };
}
