// A changed grader counts only once staff have seen whose marks it would change.
import { messageOf, UserError } from "../base/errors.js";
import { hashOf } from "../base/hash.js";
import { sumPoints } from "../base/text/points.js";
import { findClass } from "../gradebook/folder/class-file.js";
import { gradeFolder } from "../gradebook/folder/grade-folder.js";
import type { MarkChange } from "../gradebook/folder/stored-class.js";
import type { Outline, Pack } from "../grading/assignment/types.js";
import type { Job, JobOutput } from "../grading/workers/jobs.js";
import { attemptsFolder } from "../intake/layouts/site.js";
import type { FolderKeeper } from "./folder/keeper.js";
import type { Update } from "./folder/update-thread.js";
import { PublicRuns } from "./queue/public-runs.js";
import type { SiteServices } from "./services.js";

const JOBS_IN_FLIGHT = 8;

/** By a hash of the job. */
type Outputs = Map<string, Promise<JobOutput<"checks">>>;

/** What a regrade needs of its assignment. It replaces `pack` and `runs`. */
interface Regraded {
  readonly folder: string;
  readonly keeper: FolderKeeper;
  readonly plan: Update;
  pack: Pack;
  runs: PublicRuns;
}

interface Preview {
  stage: "ready";
  pack: Pack;
  runs: PublicRuns;
  outputs: Outputs;
  changes: MarkChange[];
  /** The grader's points in all, where those would change. */
  worth?: { from: number; to: number };
}

export type RegradeState =
  | { stage: "none" | "unchanged" }
  | { stage: "running"; done: number; total: number }
  | { stage: "failed"; problem: string }
  | { stage: "counted"; changes: MarkChange[] }
  | Preview;

export class Regrade {
  state: RegradeState = { stage: "none" };
  /** The site started with another grader or seed than the folder's, so it cannot update the folder. */
  isHolding = false;
  /** Resolves when the latest preview has ended. */
  finding: Promise<void> = Promise.resolve();
  private accepted: Outputs | undefined;

  constructor(
    private readonly assignment: Regraded,
    private readonly reference: string,
    private readonly services: SiteServices,
  ) {}

  get whyHeld(): string | undefined {
    if (!this.isHolding) return undefined;
    return "Its grader or seed has changed. A regrade that changes marks waits until staff accept it on the site.";
  }

  /** The result that the accepted preview showed, so that the same one counts. */
  previewed(job: Job<"checks">): Promise<JobOutput<"checks">> | undefined {
    return this.accepted?.get(keyOf(job));
  }

  /** Begins a preview of `pack`, or else of the grader as it is on the disk. */
  start(pack?: Pack): void {
    if (this.state.stage === "running") return;
    this.state = { stage: "running", done: 0, total: 0 };
    this.finding = this.find(pack).catch((error) => {
      this.state = { stage: "failed", problem: messageOf(error) };
    });
  }

  /** `fingerprint` is that of the grader whose preview was seen. */
  async accept(fingerprint: string): Promise<void> {
    const { state, assignment } = this;
    if (state.stage !== "ready" || state.pack.fingerprint !== fingerprint)
      throw new UserError("That preview has been accepted or replaced. Look at the regrade again.");
    const { pack, runs, outputs, changes } = state;
    this.state = { stage: "running", done: 0, total: 0 };
    await assignment.keeper.changeGrader(() => {
      [assignment.pack, assignment.runs, this.accepted] = [pack, runs, outputs];
      this.isHolding = false;
    });
    await this.services.settings.useOutline(assignment.folder, pack.outline);
    this.finding = assignment.keeper
      .updateNow()
      .then(
        () => void (this.state = { stage: "counted", changes }),
        (error) => void (this.state = { stage: "failed", problem: messageOf(error) }),
      )
      .finally(() => (this.accepted = undefined));
  }

  private async find(given: Pack | undefined): Promise<void> {
    const { assignment, services } = this;
    const { folder } = assignment;
    const pack = given ?? (await services.loadPack(this.reference));
    if (!this.isHolding) {
      if (pack.fingerprint === assignment.pack.fingerprint)
        return void (this.state = { stage: "unchanged" });
      // The preview compares with the marks that were last written.
      await assignment.keeper.updateNow().catch(() => undefined);
    }
    const before = findClass(folder)!;
    const runs = new PublicRuns(folder, pack, services.queue, services.onNote);
    const outputs: Outputs = new Map();
    function run(job: Job<"checks">): Promise<JobOutput<"checks">> {
      const output = runs.run(job, { priority: "marks" });
      outputs.set(keyOf(job), output);
      return output;
    }
    const executor = { capacity: JOBS_IN_FLIGHT, run, close: async () => {} };
    const { book, changes: all = [] } = await gradeFolder({
      ...assignment.plan,
      ...{ pack, checks: pack.outline.checks, source: attemptsFolder(folder), isPreview: true },
      openExecutor: async () => executor,
      onProgress: (done, total) => (this.state = { stage: "running", done, total }),
    });

    // New work has no mark yet that a regrade could change.
    const times = new Map(before.students.map(({ id, submittedAt }) => [id, submittedAt]));
    const now = new Map(book.stored.students.map(({ id, submittedAt }) => [id, submittedAt]));
    const changes = all.filter(({ id }) => times.has(id) && times.get(id) === now.get(id));
    const [from, to] = [worthOf(before.outline), worthOf(pack.outline)];
    const worth = from === to ? undefined : { from, to };
    this.state = { stage: "ready", pack, runs, outputs, changes, worth };
    // A new Node or Gradebox makes a new grader too, and that needs nobody's leave if it changes nothing.
    if (this.isHolding && changes.length === 0 && !worth) await this.accept(pack.fingerprint);
  }
}

function keyOf({ sources, checkIds, seeds }: Job<"checks">): string {
  return hashOf([sources, checkIds, seeds]);
}

function worthOf({ checks, rubric }: Outline): number {
  return sumPoints([...checks, ...rubric].map(({ points }) => points));
}
