// One jailed process in which a project's own TypeScript or ESLint judges submissions in turn.
import { randomUUID } from "node:crypto";
import { chmodSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readAsset } from "../../base/installation.js";
import type { Jail, JailedRun, JailEnding } from "../../sandbox/jail/types.js";
import {
  ABORTED,
  OWN_FOLDER,
  type FromTool,
  type ToolAnswer,
  type ToolPlan,
  type ToolRequest,
} from "../../source/analysis/jailed/protocol.js";
import { BEAT_MS } from "../../source/analysis/messages.js";
import { INSTALLED_MEMORY_MB } from "../../source/analysis/types.js";

/** For loading the tool, its plugins and the packages' types, which no submission is charged for. */
const START_CPU_SECONDS = 20;
/** A second in which the tool neither runs nor waits for a core counts as this much CPU time. */
const IDLE_SHARE = 0.25;
/** Each submission's time is counted here, so the jail has no limit on it. */
const LIMITS = {
  seconds: Infinity,
  memoryMb: INSTALLED_MEMORY_MB + 512,
  processes: 32,
  diskMb: 256,
  outputMb: 64,
};
// Helper threads' time would be charged to the student.
const NODE_FLAGS = `--single-threaded-gc --max-old-space-size=${INSTALLED_MEMORY_MB} --max-semi-space-size=32`;

export class ToolProcess {
  readonly #run: JailedRun;
  readonly #inbox: string;
  #turn = 0;
  #hear: ((message: FromTool) => void) | undefined;

  /** The jail shows the folder `shown`, within which the requests go to the folder `mail`. */
  constructor(jail: Jail, packages: ToolPlan["packages"], shown: string, mail: string) {
    this.#inbox = join(mail, `${randomUUID()}-`);
    this.#run = jail.start({
      files: {
        [`${OWN_FOLDER}/main.cjs`]: readAsset("jailed/project-tools.cjs"),
        [`${OWN_FOLDER}/plan.json`]: JSON.stringify({ inbox: this.#inbox, packages }),
      },
      packages,
      tools: [shown],
      command: ({ report }) => ({
        line: `node ${NODE_FLAGS} ${OWN_FOLDER}/main.cjs`,
        // Create React App's parser refuses to start without NODE_ENV.
        env: { GRADEBOX_REPORT: report, NODE_ENV: "development" },
      }),
      limits: LIMITS,
      onReport: (line) => this.#hear?.(JSON.parse(line) as FromTool),
    });
  }

  async ask(request: ToolRequest, cpuSeconds: number): Promise<ToolAnswer> {
    const allowed = cpuSeconds + (this.#turn === 0 ? START_CPU_SECONDS : 0);
    const path = this.#inbox + this.#turn++;
    writeFileSync(`${path}~`, JSON.stringify(request));
    chmodSync(`${path}~`, 0o644);
    renameSync(`${path}~`, path);

    let working: { file?: string } | undefined;
    const overran = (of: "time" | "memory" | "depth"): ToolAnswer =>
      working
        ? { report: { overran: of, ...working } }
        : { error: `It ran out of ${of} on the assignment's own settings.` };
    const explain = ({ code, overran: limit, output }: JailEnding): ToolAnswer =>
      limit === "memoryMb" || code === ABORTED
        ? overran("memory")
        : {
            error: `It ended with ${limit ? `too much for "${limit}"` : `code ${code}`}. ${output}`,
          };
    let watching: NodeJS.Timeout | undefined;
    try {
      return await new Promise<ToolAnswer>((resolve, reject) => {
        const used = this.#meter();
        watching = setInterval(() => used() > allowed && resolve(overran("time")), BEAT_MS);
        this.#hear = (message) => {
          if ("working" in message) working = message.working;
          else if ("report" in message && "overran" in message.report) resolve(overran("depth"));
          else resolve(message);
        };
        this.#run.ended.then(explain).then(resolve, reject);
      });
    } finally {
      clearInterval(watching);
      rmSync(path, { force: true });
    }
  }

  async stop(): Promise<void> {
    this.#run.stop();
    await this.#run.ended.catch(() => undefined);
  }

  /** Gives the seconds used since now. It counts beats, so that Ctrl-Z or a sleeping laptop is free. */
  #meter(): () => number {
    const usage = (): { cpuSeconds: number; waitedSeconds: number } =>
      this.#run.usage() ?? { cpuSeconds: 0, waitedSeconds: 0 };
    const before = usage();
    let beats = 0;
    return () => {
      const { cpuSeconds, waitedSeconds } = usage();
      const unhindered = (++beats * BEAT_MS) / 1000 - (waitedSeconds - before.waitedSeconds);
      return Math.max(cpuSeconds - before.cpuSeconds, unhindered * IDLE_SHARE);
    };
  }
}
