// Starts a worker's process, inside bubblewrap where that works and the grader allows it.
import { fork, type ChildProcess } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import type { Readable } from "node:stream";
import { attempt } from "../../base/attempt.js";
import { distPath } from "../../base/installation.js";
import { LAST_WORDS_FD } from "../../sandbox/host/watch-board.js";
import { startJailedNode } from "../../sandbox/jail/jailed-node.js";
import { builtInFolders, packPath } from "../assignment/locate.js";
import type { Pack } from "../assignment/types.js";

const NODE_FLAGS = [
  // isolated-vm crashes with Node's startup snapshot.
  "--no-node-snapshot",
  // Each core has a worker already, and helper threads' time would be charged to the student.
  "--single-threaded-gc",
];

/** An import of one of Node's modules that reach files, programs or the network. */
const OUTWARD_IMPORT =
  /\b(?:_*require|import|getBuiltinModule)\("(?:node:)?(?:fs|child_process|worker_threads|module|sqlite|net|tls|dgram|dns|https?|http2)["/]/;

export interface Exit {
  code: number | null;
  signal: string | null;
}

export interface StartedProcess {
  child: ChildProcess;
  /** Settles when its pipes have closed too. */
  closed: Promise<Exit>;
  kill(): void;
}

/** Starting the first worker is the probe, so a jail that works costs no further process. */
let jail: "untried" | "works" | "fails" = "untried";

/** A grader runs with the instructor's rights, so one that may use them is kept out of the jail. */
export function needsOutside({ id, grader }: Pack): boolean {
  if (!OUTWARD_IMPORT.test(grader.code)) return false;
  // A built-in grader uses files only in its commands, which run in no worker.
  if (!existsSync(builtInFolders(id).grader) || !existsSync(packPath(id))) return true;
  return (JSON.parse(readFileSync(packPath(id), "utf8")) as Pack).grader.code !== grader.code;
}

export function startProcess(env: NodeJS.ProcessEnv, mayJail: boolean): StartedProcess {
  return (mayJail && jail !== "fails" && attempt(() => startJailed(env))) || startPlainly(env);
}

function closingOf(child: ChildProcess): Promise<Exit> {
  return new Promise((resolve) => child.on("close", (code, signal) => resolve({ code, signal })));
}

function startPlainly(env: NodeJS.ProcessEnv): StartedProcess {
  const child = fork(distPath("worker.js"), [String(process.pid)], {
    env,
    execArgv: NODE_FLAGS,
    // What a grader prints goes to standard error, so that it cannot spoil `--json`.
    stdio: ["ignore", 2, "pipe", "ipc", "pipe"],
  });
  return { child, closed: closingOf(child), kill: () => child.kill("SIGKILL") };
}

function startJailed(env: NodeJS.ProcessEnv): StartedProcess | undefined {
  const started = startJailedNode([...NODE_FLAGS, distPath("worker.js"), "1"], {
    env,
    stdio: ["ignore", "pipe", "pipe", "ipc", "pipe"],
  });
  if (!started) return undefined;
  const { child, kill } = started;
  child.stdout!.on("data", (chunk: Buffer) => process.stderr.write(chunk));
  // A worker gives a sign of life before any student's code runs, so none can turn the jail off.
  (child.stdio[LAST_WORDS_FD] as Readable).once("data", () => (jail = "works"));
  const closed = closingOf(child).then((exit): Exit => {
    const signal = Object.entries(constants.signals).find(([, n]) => exit.code === 128 + n)?.[0];
    if (jail === "works" || exit.signal || signal === "SIGKILL")
      return signal ? { code: null, signal } : exit;
    jail = "fails";
    // The pool replaces a worker that ends so, and charges nobody.
    return { code: 1, signal: null };
  });
  return { child, closed, kill };
}
