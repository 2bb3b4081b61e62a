import { keepSeed } from "../base/storage/seed.js";
import { checkFolder } from "../gradebook/folder/grade-folder.js";
import type { ListedAssignment } from "../gradebook/term/file.js";
import type { Pack } from "../grading/assignment/types.js";
import { wantedBy } from "../grading/assignment/wanted.js";
import { readAttempts } from "../intake/attempts.js";
import { zipItems, type SiteAttempt } from "../intake/layouts/site.js";
import type { Reading } from "../intake/types.js";
import type { AssignmentSettings, LiveSettings } from "./course/settings.js";
import { AttemptStore } from "./folder/attempt-store.js";
import { FolderKeeper } from "./folder/keeper.js";
import { PublicRuns } from "./queue/public-runs.js";
import type { GradingQueue } from "./queue/queue.js";

export interface SiteServices {
  settings: LiveSettings;
  queue: GradingQueue;
  /** Tells whoever runs the site. */
  onNote(note: string): void;
}

/** One assignment of a running site, with its graded folder. */
export class Assignment {
  readonly name: string;
  readonly folder: string;
  readonly store: AttemptStore;
  readonly keeper: FolderKeeper;
  readonly runs: PublicRuns;
  seed!: number;

  private constructor(
    { name, folder }: ListedAssignment,
    readonly pack: Pack,
    private readonly services: SiteServices,
  ) {
    const { settings, queue, onNote } = services;
    [this.name, this.folder] = [name, folder];
    this.store = new AttemptStore(folder);
    this.runs = new PublicRuns(folder, pack, queue, onNote);
    this.keeper = new FolderKeeper({
      ...{ folder, onNote },
      run: (job) => this.runs.run(job, { priority: "marks" }),
      plan: () => ({
        ...{ pack, folder, seed: this.seed },
        roster: settings.current.term.roster!,
        course: this.settings.course ?? false,
      }),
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
    const { folder, keeper } = assignment;
    assignment.seed = await keeper.change(() => keepSeed(folder, services, before?.seed));
    // Other commands can then open the folder from the start.
    if (!before) await keeper.updateNow().catch((error) => (keeper.close(), Promise.reject(error)));
    return assignment;
  }

  get settings(): AssignmentSettings {
    return this.services.settings.current.assignments.get(this.folder)!;
  }

  /** Those of the student's whole group, oldest first. */
  attemptsOf(id: string): SiteAttempt[] {
    return this.store.of(this.settings.groupOf(id));
  }

  /** Reads an attempt's zip just as intake does for the mark. */
  read(zip: Buffer): Promise<Reading> {
    return readAttempts([{ label: "", items: () => zipItems(zip) }], wantedBy(this.pack), []);
  }
}
