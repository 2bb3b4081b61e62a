// Starts the program bwrap, for a jail or for a worker.
import { spawn, type ChildProcess, type StdioOptions } from "node:child_process";
import type { Duplex } from "node:stream";
import { syscallFilter } from "./syscall-filter.js";

const NAMESPACES = ["pid", "net", "ipc", "uts", "cgroup-try"].map((name) => `--unshare-${name}`);

export interface Wrapped {
  child: ChildProcess;
  /** The id of the jail's first process, whose death ends all the others. None if bwrap fails. */
  firstPid: Promise<number | undefined>;
}

/** `args` end with the command. Its shell is the first process, so bwrap outlives all the rest. */
export function startBwrap(
  bwrap: string,
  args: string[],
  options: { env: NodeJS.ProcessEnv; stdio: Exclude<StdioOptions, string>; detached?: boolean },
): Wrapped {
  const [filterFd, infoFd] = [options.stdio.length, options.stdio.length + 1];
  const child = spawn(
    bwrap,
    [
      ...[...NAMESPACES, "--hostname", "gradebox", "--die-with-parent", "--as-pid-1"],
      ...["--seccomp", String(filterFd), "--info-fd", String(infoFd), "--cap-drop", "ALL"],
      ...args,
    ],
    { ...options, stdio: [...options.stdio, "pipe", "pipe"] },
  );
  // A pipe breaks if bwrap fails, which its exit reports.
  for (const pipe of child.stdio) pipe?.on("error", () => {});
  (child.stdio[filterFd] as Duplex).end(syscallFilter()).resume();
  let info = "";
  const firstPid = new Promise<number | undefined>((resolve) => {
    (child.stdio[infoFd] as Duplex)
      .on("data", (chunk: Buffer) => {
        const [, pid] = /"child-pid": (\d+)\D/.exec((info += String(chunk))) ?? [];
        if (pid) resolve(Number(pid));
      })
      .on("close", () => resolve(undefined));
  });
  return { child, firstPid };
}
