import { messageOf } from "../../base/errors.js";
import type { MarkingDesk } from "../desk.js";

const LEAST_PAUSE_MS = 2000;
/** Writing holds up the server and takes the folder's lock, so it gets a small part of the time. */
const PAUSE_PER_WRITING_MS = 20;

/** Rewrites grades.csv and the class page when the marker pauses, and says what still lags. */
export class Reports {
  private timer: NodeJS.Timeout | undefined;
  private pause = LEAST_PAUSE_MS;
  private writing: Promise<void> = Promise.resolve();
  private problem: string | undefined;
  private feedback = { revision: 0, stale: [] as string[] };

  constructor(private readonly desk: MarkingDesk) {}

  writeSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(async () => {
      await this.writeNow();
      if (this.problem) this.writeSoon();
    }, this.pause).unref();
  }

  writeNow(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return (this.writing = this.writing.then(() => this.write()));
  }

  stale(): string[] {
    const { revision, book } = this.desk;
    // Finding this out reads the whole class, which waits for a pause too.
    if ((!this.timer || this.problem) && revision !== this.feedback.revision) {
      const found = book.attention.filter(({ topic }) => topic === "feedback");
      this.feedback = { revision, stale: found.flatMap(({ items }) => items.map((i) => i.text)) };
    }
    const own = this.problem ? [`grades.csv and report.html: ${this.problem}`] : [];
    return [...own, ...this.feedback.stale];
  }

  private async write(): Promise<void> {
    const started = performance.now();
    try {
      const isWritten = await this.desk.publish();
      this.problem = isWritten ? undefined : "another Gradebox run is using the folder.";
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.pause = Math.max(LEAST_PAUSE_MS, PAUSE_PER_WRITING_MS * (performance.now() - started));
  }
}
