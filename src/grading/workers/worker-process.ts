import type { ChildProcess } from "node:child_process";
import type { Readable } from "node:stream";
import { messageOf } from "../../base/errors.js";
import { HEARTBEAT_MS, LAST_WORDS_FD, type LastWords } from "../../sandbox/host/watch-board.js";
import type { Pack } from "../assignment/types.js";
import type { JobServices } from "../submission/services.js";
import type { Foretold, FromWorker, ServiceReply, ServiceRequest, ToWorker } from "./messages.js";
import { needsOutside, startProcess } from "./start-process.js";

export interface Death {
  /** Only the first two can be a student's doing. */
  cause: "watchdog" | "crash" | "killed" | "silence";
  lastWords: LastWords | undefined;
  /** How it ended and what it last wrote, for a death that no sandbox accounts for. */
  account: string;
}

/** A worker that gives no sign of life for this long has been stopped or frozen, and is replaced. */
export const SILENCE_SECONDS = 20;
/** No secrets for an escape to find: only what a system needs in order to start Node. */
const KEPT_VARIABLES = /^(SystemRoot|(DY)?LD_LIBRARY_PATH)$/i;
const CRASH_SIGNALS = ["SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGSEGV", "SIGTRAP"];

export function bareEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => KEPT_VARIABLES.test(name)),
  );
}

/** Windows has no signals. A process that is ended from outside there exits with code 1. */
export function isCrash(code: number | null, signal: string | null): boolean {
  return signal === null ? code! > 1 : CRASH_SIGNALS.includes(signal);
}

/** One child process, which outlives neither its pool nor the command. */
export class WorkerProcess {
  readonly #child: ChildProcess;
  readonly #kill: () => void;
  readonly ended: Promise<Death>;
  #settle: ((outcome: FromWorker | Death) => void) | undefined;
  #services: JobServices | undefined;
  #hasPack = false;
  #words = "";
  isAlive = true;

  constructor(mayJail: boolean) {
    const { child, closed, kill } = startProcess(bareEnvironment(), mayJail);
    this.#child = child;
    this.#kill = kill;
    let errors = "";
    let silentBeats = 0;
    child.stderr!.on("data", (chunk: Buffer) => (errors = (errors + String(chunk)).slice(-2_000)));
    (child.stdio[LAST_WORDS_FD] as Readable).on("data", (chunk: Buffer) => {
      silentBeats = 0;
      this.#words = (this.#words + String(chunk)).replace(/\n+/g, "\n").slice(-500);
    });
    // Beats are counted in place of time, so that Ctrl-Z or a sleeping laptop is no silence.
    const isSilent = (): boolean => silentBeats * HEARTBEAT_MS >= SILENCE_SECONDS * 1000;
    const listening = setInterval(() => {
      silentBeats++;
      if (isSilent()) kill();
    }, HEARTBEAT_MS).unref();
    child.on("message", (message: FromWorker | ServiceRequest | Foretold) => {
      if ("service" in message) void this.#serve(message);
      else if ("foretold" in message) this.#services?.foretell?.(...message.foretold);
      else this.#settle?.(message);
    });
    child.on("error", (error) => (errors += error.message));
    child.on("exit", () => (this.isAlive = false));
    this.ended = closed.then(({ code, signal }) => {
      this.isAlive = false;
      clearInterval(listening);
      const lastWords = lastOf(this.#words);
      const account = `${signal ?? `exit code ${code}`}. ${errors.trim()}`;
      let death: Death = {
        cause: isCrash(code, signal) ? "crash" : "killed",
        lastWords,
        account,
      };
      if (lastWords?.certain) death = { ...death, cause: "watchdog" };
      else if (isSilent())
        death = {
          ...death,
          cause: "silence",
          account: `it gave no sign of life for ${SILENCE_SECONDS} seconds`,
        };
      this.#settle?.(death);
      return death;
    });
  }

  ask(
    pack: Pack,
    message: Omit<ToWorker, "pack" | "foretells">,
    services: JobServices,
  ): Promise<FromWorker | Death> {
    this.#services = services;
    this.#words = "";
    const answer = new Promise<FromWorker | Death>((resolve) => (this.#settle = resolve));
    this.#child.send({
      ...message,
      foretells: !!services.foretell,
      pack: this.#hasPack ? undefined : pack,
    });
    this.#hasPack = true;
    return answer;
  }

  async #serve({ service, args }: ServiceRequest): Promise<void> {
    const serve = this.#services![service] as (...args: unknown[]) => Promise<unknown>;
    const reply: ServiceReply = await serve(...args).then(
      (result) => ({ result }),
      (error: unknown) => ({ serviceError: messageOf(error) }),
    );
    if (this.isAlive) this.#child.send(reply);
  }

  async stop(): Promise<void> {
    this.#kill();
    await this.ended;
  }
}

let ahead: WorkerProcess | undefined;

/** Lets the first worker start while `work` is still loading its code and reading files. */
export async function withHeadStart<Result>(work: () => Promise<Result>): Promise<Result> {
  const first = (ahead = new WorkerProcess(true));
  // Where bubblewrap turns out not to work, the head start passes to a worker without it.
  void first.ended.then(() => {
    if (ahead === first) ahead = new WorkerProcess(true);
  });
  try {
    return await work();
  } finally {
    const unused = ahead;
    ahead = undefined;
    await unused?.stop();
  }
}

export function startWorker(pack: Pack): WorkerProcess {
  if (needsOutside(pack)) return new WorkerProcess(false);
  const worker = ahead?.isAlive ? ahead : new WorkerProcess(true);
  ahead = undefined;
  return worker;
}

/** The watchdog's verdict if there is one, since the worker may get a line out after it. */
function lastOf(text: string): LastWords | undefined {
  const lines = text.split("\n").filter((line) => /^\{.*\}$/.test(line));
  const words = lines.map((line) => JSON.parse(line) as LastWords);
  return words.find(({ certain }) => certain) ?? words.at(-1);
}
