// Runs a project's own TypeScript and ESLint in the jail. Their processes stay for the next
// submission, as starting them is most of the cost.
import { chmodSync, mkdirSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import type { Sources } from "../../base/sources.js";
import { makeScratch, removeAbandoned, type Scratch } from "../../base/storage/scratch.js";
import { shorten } from "../../base/text/shorten.js";
import { JailQueue } from "../../checks/suites/node/jail-queue.js";
import type { Jail, JailPolicy } from "../../sandbox/jail/types.js";
import type { ToolAnswer } from "../../source/analysis/jailed/protocol.js";
import { cpuSecondsFor, type Analysis, type AnalysisReport } from "../../source/analysis/types.js";
import type { Pack } from "../assignment/types.js";
import { packagesIn } from "./packages.js";
import { ToolProcess } from "./tool-process.js";
import { toolRequest } from "./tool-request.js";

const PREFIX = "gradebox-tools-";
const MAIL = "requests";
/** Each process holds hundreds of megabytes. */
const MOST_AT_ONCE = 4;
const MOST_ERROR = 2_000;

/** A jail may run as another user, who can open a request only by knowing its secret name. */
async function makeMailFolder(): Promise<Scratch> {
  const parent = realpathSync.native(tmpdir());
  await removeAbandoned(parent, PREFIX);
  const scratch = await makeScratch(parent, PREFIX);
  mkdirSync(join(scratch.path, MAIL));
  chmodSync(join(scratch.path, MAIL), 0o711);
  if (process.getuid?.() === 0) chmodSync(scratch.path, 0o755);
  return scratch;
}

export class ProjectTools {
  readonly #queue: JailQueue;
  /** Each process, with the analysis that it is free for, if it is. */
  readonly #processes = new Map<ToolProcess, Analysis | undefined>();
  #opened: Promise<[Jail, Scratch]> | undefined;
  #isClosed = false;

  constructor(
    private readonly pack: Pack,
    private readonly policy: JailPolicy,
    jobs: number,
  ) {
    this.#queue = new JailQueue(Math.min(jobs, MOST_AT_ONCE));
  }

  /** It rejects only for a fault that is no student's. */
  async run(analysis: Analysis, sources: Sources): Promise<AnalysisReport> {
    const turn = await this.#queue.take(false);
    try {
      const [warm] = [...this.#processes].find(([, freeFor]) => freeFor === analysis) ?? [];
      let answer = warm && (await this.#ask(warm, analysis, sources));
      // A crash or an overrun may come of earlier submissions, so only a new process's counts.
      if (!answer?.isReusable) answer = await this.#ask(await this.#start(), analysis, sources);
      if ("report" in answer) return answer.report;
      const tool = analysis.lint ? "ESLint" : "TypeScript";
      throw new UserError(`The project's ${tool} failed. ${shorten(answer.error, MOST_ERROR)}`);
    } finally {
      turn.end();
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const [, scratch] = (await this.#opened?.catch(() => undefined)) ?? [];
    await Promise.all([...this.#processes.keys()].map((process) => process.stop()));
    scratch?.remove();
  }

  async #ask(process: ToolProcess, analysis: Analysis, sources: Sources): Promise<ToolAnswer> {
    this.#processes.set(process, undefined);
    let answer: ToolAnswer | undefined;
    try {
      const request = toolRequest(this.pack, analysis, sources);
      return (answer = await process.ask(request, cpuSecondsFor(analysis, sources)));
    } finally {
      if (answer?.isReusable) this.#processes.set(process, analysis);
      else await process.stop().then(() => this.#processes.delete(process));
    }
  }

  async #start(): Promise<ToolProcess> {
    const open = async (): Promise<[Jail, Scratch]> => {
      const { openJail } = await import("../../sandbox/jail/open-jail.js");
      return [await openJail(this.policy), await makeMailFolder()];
    };
    const opened = this.#isClosed ? undefined : await (this.#opened ??= open());
    if (!opened || this.#isClosed) throw new UserError("The run was stopped.");
    const [jail, { path }] = opened;
    const { installed, project } = this.pack;
    const packages = packagesIn(installed!.folder, project!.packageFolders);
    if (Object.keys(packages).length === 0)
      throw new UserError(`Types and lint need the project's packages. Run "npm install".`);
    return new ToolProcess(jail, packages, path, join(path, MAIL));
  }
}
