// Starts the program bwrap, for a jail or for a worker.
import { spawn, type ChildProcess, type StdioOptions } from "node:child_process";
import type { Duplex } from "node:stream";
import { killProcess, readOfProcess } from "./processes.js";
import { syscallFilter } from "./syscall-filter.js";

const NAMESPACES = ["pid", "net", "ipc", "uts", "cgroup-try"].map((name) => `--unshare-${name}`);
/** The id that an ordinary user has inside. */
export const INNER_USER = 1000;
/** How long bwrap is given to start its first process, before it is killed in that one's place. */
const KILL_PATIENCE_MS = 5_000;

export interface BwrapOptions {
  mounts: string[];
  /** Lines for the shell to run before the command. */
  prelude?: string;
  /** Where Gradebox is root, it must begin by changing to another user. */
  command: string[];
  env: NodeJS.ProcessEnv;
  stdio: Exclude<StdioOptions, string>;
  detached?: boolean;
}

export interface Wrapped {
  /** It exits after every process inside, with 128 plus the signal if one ended the command. */
  child: ChildProcess;
  firstPid(): number | undefined;
  kill(): void;
}

export function startBwrap(
  bwrap: string,
  { mounts, prelude = "", command, env, stdio, detached }: BwrapOptions,
): Wrapped {
  // Root in a user namespace would still own the system's files, and escape the limit on threads.
  const identity =
    process.getuid!() === 0
      ? ["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
      : ["--unshare-user", "--uid", String(INNER_USER), "--gid", String(INNER_USER)];
  const args = [
    ...[...NAMESPACES, ...identity, "--hostname", "gradebox", "--seccomp", String(stdio.length)],
    // Through a writable /proc, a process could rewrite the first one and so outlive Gradebox.
    ...[...mounts, "--remount-ro", "/proc", "--die-with-parent"],
    // The shell is the first process. When it ends, the kernel kills all others and waits for them.
    ...["--as-pid-1", "/bin/sh", "-c", `${prelude}\n"$@"; exit $?`, "sh", ...command],
  ];
  const child = spawn(bwrap, args, { env, detached, stdio: [...stdio, "pipe"] });
  // A pipe breaks if bwrap fails, which its exit reports.
  for (const pipe of child.stdio ?? []) pipe?.on("error", () => {});
  (child.stdio?.[stdio.length] as Duplex | undefined)?.end(syscallFilter()).resume();

  function firstPid(): number | undefined {
    const children = readOfProcess("/proc", child.pid!, `task/${child.pid}/children`);
    return Number.parseInt(children) || undefined;
  }
  // If bwrap itself were killed as it starts, it could leave its child waiting for ever.
  function kill(patienceMs: number): void {
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    const pid = firstPid();
    if (pid === undefined && patienceMs > 0) return void setTimeout(kill, 1, patienceMs - 1);
    killProcess(pid ?? child.pid);
    // A process that has been suspended would never collect its child.
    child.kill("SIGCONT");
  }
  return { child, firstPid, kill: () => kill(KILL_PATIENCE_MS) };
}
