import { keepSeed } from "../base/storage/seed.js";
import { checkFolder } from "../gradebook/folder/grade-folder.js";
import type { ListedAssignment } from "../gradebook/term/file.js";
import type { Pack } from "../grading/assignment/types.js";
import { wantedBy } from "../grading/assignment/wanted.js";
import { readAttempts } from "../intake/attempts.js";
import { zipItems, type SiteAttempt } from "../intake/layouts/site.js";
import type { Reading } from "../intake/types.js";
import type { AssignmentSettings } from "./course/settings.js";
import { AttemptStore } from "./folder/attempt-store.js";
import { FolderKeeper } from "./folder/keeper.js";
import { Release } from "./folder/release.js";
import { RequestStore } from "./folder/request-store.js";
import { SharedDesk } from "./folder/shared-desk.js";
import type { Update } from "./folder/update-thread.js";
import { PublicRuns } from "./queue/public-runs.js";
import { Regrade } from "./regrade.js";
import type { SiteServices } from "./services.js";

/** One assignment of a running site, with its graded folder. */
export class Assignment {
  readonly name: string;
  readonly folder: string;
  readonly store: AttemptStore;
  readonly keeper: FolderKeeper;
  readonly release: Release;
  readonly requests: RequestStore;
  readonly desk: SharedDesk;
  readonly regrade: Regrade;
  /** A regrade replaces this and `pack`. */
  runs: PublicRuns;
  seed!: number;
  /** A reading lasts while its feedback is being made, which is when its student asks for that. */
  private readonly readings = new WeakMap<SiteAttempt, { pack: Pack; reading: WeakRef<Reading> }>();

  private constructor(
    { name, folder, assignment: reference }: ListedAssignment,
    public pack: Pack,
    private readonly services: SiteServices,
  ) {
    const { queue, onNote } = services;
    [this.name, this.folder] = [name, folder];
    this.store = new AttemptStore(folder);
    this.runs = new PublicRuns(folder, pack, queue, onNote);
    this.release = new Release(folder);
    this.requests = new RequestStore(folder);
    this.desk = new SharedDesk(folder, () => this.keeper.updateSoon());
    this.regrade = new Regrade(this, reference!, services);
    this.keeper = new FolderKeeper({
      ...{ folder, onNote },
      run: (job) => this.regrade.previewed(job) ?? this.runs.run(job, { priority: "marks" }),
      plan: () => this.plan,
      whyHeld: () => this.regrade.whyHeld,
      isCrowded: () => queue.isCrowded(),
    });
  }

  /** The caller holds `claimAttempts` on the folder. */
  static async open(
    listed: ListedAssignment,
    pack: Pack,
    services: SiteServices,
  ): Promise<Assignment> {
    const before = checkFolder(listed.folder, pack);
    const assignment = new Assignment(listed, pack, services);
    const { folder, keeper, regrade } = assignment;
    assignment.seed = await keeper.change(() => keepSeed(folder, services, before?.seed));
    if (before?.students.some(({ absent }) => !absent))
      regrade.isHolding = before.grader !== pack.fingerprint || before.seed !== assignment.seed;
    // Other commands can then open the folder from the start.
    if (!before) await keeper.updateNow().catch((error) => (keeper.close(), Promise.reject(error)));
    if (regrade.isHolding) regrade.start(pack);
    return assignment;
  }

  get settings(): AssignmentSettings {
    return this.services.settings.current.assignments.get(this.folder)!;
  }

  /** What the folder is graded with now. */
  get plan(): Update {
    const { pack, folder, seed } = this;
    const roster = this.services.settings.current.term.roster!;
    return { pack, folder, seed, roster, course: this.settings.course ?? false };
  }

  /** Those of the student's whole group, oldest first. */
  attemptsOf(id: string): SiteAttempt[] {
    return this.store.of(this.settings.groupOf(id));
  }

  /** Reads an attempt's zip just as intake does for the mark. */
  read(zip: Buffer): Promise<Reading> {
    return readAttempts([{ label: "", items: () => zipItems(zip) }], wantedBy(this.pack), []);
  }

  /** `pack` is the one that it was read for. */
  remember(attempt: SiteAttempt, pack: Pack, reading: Reading): void {
    this.readings.set(attempt, { pack, reading: new WeakRef(reading) });
  }

  async readAttempt(attempt: SiteAttempt): Promise<Reading> {
    const known = this.readings.get(attempt);
    const reading = known?.pack === this.pack ? known.reading.deref() : undefined;
    return reading ?? this.read(this.store.read(attempt));
  }
}
