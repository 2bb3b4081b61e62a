import type { Finding } from "../../base/failure.js";
import { Reviewer } from "../../grading/reviewer.js";
import type { MarkingDesk } from "../desk.js";
import type { StudentReview } from "../protocol.js";

/** Students' type errors and lint findings, from a checker in another process. */
export class Reviews {
  private current:
    { grader: string; reviewer: Reviewer; byFiles: Map<string, StudentReview> } | undefined;
  private sweep: Promise<void> | undefined;
  private isClosed = false;

  constructor(private readonly desk: MarkingDesk) {}

  async of(student: string): Promise<StudentReview> {
    const { files } = this.desk.entry(student).student;
    const { grader, outline, starter } = this.desk.book.stored;
    if (this.current?.grader !== grader) {
      void this.current?.reviewer.close();
      this.current = { grader, reviewer: new Reviewer(outline, starter), byFiles: new Map() };
    }
    const { reviewer, byFiles } = this.current;
    if (!byFiles.has(files)) {
      const sources = this.desk.sourcesOf(student);
      const found = sources ? await reviewer.review(sources) : {};
      byFiles.set(files, { files, ...found });
    }
    return byFiles.get(files)!;
  }

  /** Undefined for a student who has not been checked yet. */
  known(student: string): Finding[] | undefined {
    const review = this.current?.byFiles.get(this.desk.entry(student).student.files);
    return review && [...(review.typeErrors ?? []), ...(review.lint ?? [])];
  }

  unchecked(): string[] {
    return this.desk.book.entries.map(({ student }) => student.id).filter((id) => !this.known(id));
  }

  /** One at a time, so that the student on the screen never waits for more than one other. */
  checkEverybody(): Promise<void> {
    const sweep = async (): Promise<void> => {
      for (const student of this.unchecked()) if (!this.isClosed) await this.of(student);
    };
    // It fails only if a regrade takes a student away, and the next call then starts afresh.
    return (this.sweep ??= sweep()
      .catch(() => undefined)
      .finally(() => (this.sweep = undefined)));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.current?.reviewer.close();
  }
}
