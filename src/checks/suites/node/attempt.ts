// One start of the runner, in one jail. It lasts until the runner is done, or has to be stopped.
import { randomBytes } from "node:crypto";
import type { OverrunCount } from "../../../sandbox/host/overruns.js";
import type { Jail, JailedRun, JailEnding, JailRequest } from "../../../sandbox/jail/types.js";
import { SCRIPT_FOLDER, shellCommand } from "./command.js";
import { readEvent } from "./events.js";
import type { Turn } from "./jail-queue.js";
import {
  ENTRY_VARIABLE,
  PLAN_FILE,
  SERVICES_FILE,
  signer,
  type Entry,
  type Plan,
  type RunEvent,
} from "./jailed/protocol.js";
import { GRACE_SECONDS, JAIL_LIMITS, type RunLimits } from "./limits.js";
import type { LaidProject, TestCommand } from "./types.js";

export type Step = RunEvent & { kind: "step" };

export type Stop =
  | (RunEvent & { kind: "exit" | "stuck" | "service" })
  /** `fullSeconds` is what the step would have had without earlier overruns. */
  | { kind: "time" | "total"; seconds: number; fullSeconds?: number }
  | { kind: "memoryMb" | "processes" | "diskMb" | "outputMb" | "crash" }
  | { kind: "unstarted"; output: string };

export interface AttemptRequest {
  command: TestCommand;
  project: LaidProject;
  plan: Plan;
  cache: JailRequest["cache"];
  limits: RunLimits;
  /** The submission's whole time, and how much of that is left. */
  total: { seconds: number; left: number };
  overrunsOf(step: Step): OverrunCount;
  /** The isolate has shown that this test never ends. */
  isStuck(step: Step): boolean;
  hear(event: RunEvent): void;
}

const LOOK_MS = 100;
/** A jail is idle once it has wanted a core for less than this share of its last few looks. */
const IDLE_SHARE = 0.3;
const IDLE_LOOKS = 3;
/** The solution's runner gets this long to end by itself, as only then is its cache kept. */
const ENDING_SECONDS = 3;

interface Clock {
  wall: number;
  cpu: number;
  waited: number;
}

export class Attempt {
  readonly run: JailedRun;
  /** What was running last, until its file has ended. */
  step: Step | undefined;
  /** The time charged so far, which leaves out waiting for a core. */
  seconds = 0;
  #stop: Stop | undefined;
  #isDone = false;
  #hasStrayLine = false;
  #deadline: { at: number; stop?: Stop };
  readonly #looks: Clock[] = [];
  #testStart: Clock | undefined;

  constructor(
    jail: Jail,
    private readonly turn: Turn,
    private readonly request: AttemptRequest,
  ) {
    const { command, project, plan, cache, limits, total } = request;
    const [secret, planText] = [randomBytes(16).toString("hex"), JSON.stringify(plan)];
    const signature = signer(secret, planText);
    this.#deadline = this.#startDeadline();
    this.run = jail.start({
      files: { ...project.files, [PLAN_FILE]: planText, [SERVICES_FILE]: "" },
      packages: project.packages,
      tools: plan.codeCache ? [SCRIPT_FOLDER, plan.codeCache] : [SCRIPT_FOLDER],
      cache,
      command(places) {
        const { line, env } = shellCommand(command, limits.memoryMb);
        return {
          line,
          env: { ...env, [ENTRY_VARIABLE]: JSON.stringify({ secret, ...places } satisfies Entry) },
        };
      },
      collect: plan.junit ? [plan.junit] : [],
      // The jail's clock counts waiting for a core, so it is only a backstop.
      limits: { ...JAIL_LIMITS, memoryMb: limits.memoryMb, seconds: 10 * total.seconds },
      onReport: (line) => {
        if (line === "" || this.#isDone || this.#stop) return;
        const event = readEvent(line, signature);
        if (event) this.#hear(event);
        else this.#hasStrayLine = true;
      },
    });
  }

  /** Gives why the runner did not get to its end, if it did not. */
  async toEnd(): Promise<{ ending: JailEnding; stop?: Stop }> {
    const looking = setInterval(() => this.#look(), LOOK_MS);
    const ending = await this.run.ended.finally(() => clearInterval(looking));
    // The limit on output may cut a line of our own.
    if (this.#hasStrayLine && ending.overran !== "outputMb")
      this.request.hear({ kind: "sign", what: "report", name: "" });
    return { ending, stop: this.#stop ?? this.#stopIn(ending) };
  }

  /**
   * Whether the test that has just failed may have done so because it was kept from a core.
   * Without a timeout of the runner's, that takes a wait as long as that of a `findBy`.
   */
  wasStarved(hasTimedOut: boolean): boolean {
    const [start, now] = [this.#testStart, this.#now()];
    if (!start) return false;
    const lasted = now.wall - start.wall;
    return (hasTimedOut || lasted > 0.9) && now.waited - start.waited > Math.min(lasted / 5, 0.25);
  }

  #stopIn({ overran, output, code }: JailEnding): Stop | undefined {
    if (this.#isDone && !this.step) return undefined;
    if (overran === "seconds") return { kind: "total", seconds: this.request.total.seconds };
    if (/JavaScript heap out of memory|Fatal JavaScript invalid size/.test(output))
      return { kind: "memoryMb" };
    if (overran) return { kind: overran };
    if (this.step || code === null || code > 128) return { kind: "crash" };
    return undefined;
  }

  #startDeadline(): { at: number; stop: Stop } {
    const seconds = this.request.limits.startSeconds;
    return { at: this.seconds + seconds, stop: { kind: "time", seconds } };
  }

  #now(): Clock {
    const { cpuSeconds: cpu = 0, waitedSeconds: waited = 0 } = this.run.usage() ?? {};
    return { wall: performance.now() / 1000, cpu, waited };
  }

  #look(): void {
    const now = this.#now();
    const [earliest = now, last = now] = [this.#looks.at(-IDLE_LOOKS), this.#looks.at(-1)];
    this.#looks.splice(0, this.#looks.push(now) - IDLE_LOOKS);
    // A long gap is a stall of this process, during which the report has not been read either.
    const wall = Math.min(now.wall - last.wall, (3 * LOOK_MS) / 1000);
    // Code that starts many processes waits much, but is still charged for the cores that it gets.
    this.seconds += Math.min(wall, Math.max(wall - (now.waited - last.waited), now.cpu - last.cpu));
    const wanted = now.cpu + now.waited - earliest.cpu - earliest.waited;
    this.turn.setIdle(now.cpu > 0 && wanted < IDLE_SHARE * (now.wall - earliest.wall));
    const { total } = this.request;
    if (this.seconds > total.left) this.#halt({ kind: "total", seconds: total.seconds });
    else if (this.seconds > this.#deadline.at) this.#halt(this.#deadline.stop);
  }

  #halt(stop: Stop | undefined): void {
    this.#stop ??= stop;
    this.run.stop();
  }

  #hear(event: RunEvent): void {
    const { limits, plan, cache } = this.request;
    const { step } = this;
    if (event.kind === "step") {
      // Vitest goes on to the next file when a worker has died.
      if (step && step.file !== event.file && plan.runner === "vitest")
        return this.#halt({ kind: "crash" });
      this.#begin(event);
    } else if (event.kind === "closed" && event.file === step?.file) {
      this.step = undefined;
      this.#deadline = this.#startDeadline();
    } else if (
      event.kind === "exit" ||
      event.kind === "stuck" ||
      (event.kind === "service" && event.hasEnded)
    )
      this.#halt(event);
    else if (event.kind === "service") {
      const { at, stop } = this.#deadline;
      const isSame = stop?.kind === "service" && stop.port === event.port;
      this.#deadline =
        event.port === 0
          ? this.#startDeadline()
          : { at: isSame ? at : this.seconds + limits.serviceSeconds, stop: event };
    } else if (event.kind === "done") {
      this.#isDone = true;
      this.#deadline = { at: this.seconds + ENDING_SECONDS, stop: step && this.#deadline.stop };
      if (!cache?.isKept) this.run.stop();
    }
    this.request.hear(event);
  }

  #begin(step: Step): void {
    const { loadSeconds, untimedSeconds, leastSeconds } = this.request.limits;
    const { phase, file, key, timeoutMs } = step;
    // The report is read in batches, so the test may have begun as early as the last look.
    if (phase !== this.step?.phase || file !== this.step.file || key !== this.step.key)
      this.#testStart = this.#looks.at(-1) ?? this.#now();
    this.step = step;
    const own = timeoutMs ? timeoutMs / 1000 : phase === "load" ? loadSeconds : untimedSeconds;
    const overruns = this.request.overrunsOf(step);
    overruns.begin(`${phase} ${file} ${key}`);
    const fullSeconds = Math.max(own, leastSeconds);
    // Most of a load is the runner's own work.
    const seconds = phase === "load" ? fullSeconds : fullSeconds / overruns.divisor;
    const isForegone = overruns.divisor > 1 && this.request.isStuck(step);
    this.#deadline = {
      at: this.seconds + seconds + (isForegone ? 0 : GRACE_SECONDS),
      stop: { kind: "time", seconds, fullSeconds },
    };
  }
}
