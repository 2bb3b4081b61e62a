import { MarkingDesk } from "../../marking/desk.js";
import { Answers } from "../../marking/server/answers.js";
import { Presence } from "../../marking/server/presence.js";
import { Reviews } from "../../marking/server/reviews.js";

/** One reading of a graded folder, for all markers and released marks. It is made on first use. */
export class SharedDesk {
  private opening: Promise<{ desk: MarkingDesk; reviews: Reviews }> | undefined;
  private readonly byMarker = new Map<string, Answers>();
  private readonly presence = new Presence();

  constructor(
    private readonly folder: string,
    /** Has the reports written again, away from the thread that answers students. */
    private readonly writeSoon: () => void,
  ) {}

  /** The desk, with all that anybody has stored by now. */
  async current(): Promise<MarkingDesk> {
    const { desk } = await this.open();
    await desk.refresh();
    return desk;
  }

  async answersFor(marker: string): Promise<Answers> {
    const { desk, reviews } = await this.open();
    const reports = { writeSoon: this.writeSoon, stale: () => [] };
    if (!this.byMarker.has(marker))
      this.byMarker.set(marker, new Answers(desk, reports, reviews, marker, this.presence));
    return this.byMarker.get(marker)!;
  }

  async close(): Promise<void> {
    await (await this.opening?.catch(() => undefined))?.reviews.close();
  }

  private open(): NonNullable<SharedDesk["opening"]> {
    return (this.opening ??= MarkingDesk.open(this.folder, undefined).then(
      (desk) => ({ desk, reviews: new Reviews(desk) }),
      (error) => ((this.opening = undefined), Promise.reject(error)),
    ));
  }
}
