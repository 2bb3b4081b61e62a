import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../base/storage/atomic.js";
import { FolderInUseError, lockFolder, type FolderLock } from "../../base/storage/lock.js";
import { firstFormat, readStored, writeStored } from "../../base/storage/stored.js";
import { compareText } from "../../intake/file-names.js";
import {
  attemptFileName,
  attemptsFolder,
  listAttempts,
  SITE_SIGN,
  type SiteAttempt,
} from "../../intake/layouts/site.js";

const SIGN_FORMAT = firstFormat<object>(() => true);

/** Whoever grades a site's folder holds this lock, and a site holds it for as long as it runs. */
export async function claimAttempts(graded: string): Promise<FolderLock> {
  try {
    return await lockFolder(attemptsFolder(graded));
  } catch (error) {
    if (!(error instanceof FolderInUseError)) throw error;
    throw new FolderInUseError(
      `Another gradebox serve or grade is grading ${graded}. Stop that one first.`,
    );
  }
}

/** One assignment's attempts. Its caller holds `claimAttempts`, so nobody else adds to them. */
export class AttemptStore {
  private readonly byTime = new Map<number, SiteAttempt>();
  private readonly byStudent = new Map<string, SiteAttempt[]>();

  constructor(private readonly graded: string) {
    const sign = join(attemptsFolder(graded), SITE_SIGN);
    if (!readStored(sign, SIGN_FORMAT)) writeStored(sign, SIGN_FORMAT, {}, { durable: true });
    for (const attempt of listAttempts(graded)) this.index(attempt);
  }

  /** No two attempts have the same time, so that is an attempt's address. */
  find(time: number): SiteAttempt | undefined {
    return this.byTime.get(time);
  }

  /** Oldest first. */
  of(group: readonly string[]): SiteAttempt[] {
    return group
      .flatMap((id) => this.byStudent.get(id) ?? [])
      .sort((a, b) => compareText(a.at, b.at));
  }

  read(attempt: SiteAttempt): Buffer {
    return readFileSync(this.pathOf(attempt));
  }

  /** When this returns, the attempt is on the disk. When it throws, there is no attempt. */
  add(by: string, group: readonly string[], arrived: number, zip: Buffer): SiteAttempt {
    const number = this.of(group).reduce((most, one) => Math.max(most, one.number), 0) + 1;
    // A clock that was set back must not put a student's new work behind their old.
    const last = this.byStudent.get(by)?.at(-1);
    let time = Math.max(arrived, last ? Date.parse(last.at) : 0);
    while (this.byTime.has(time)) time++;
    const attempt = { by, number, at: new Date(time).toISOString() };
    writeAtomically(this.pathOf(attempt), zip, { durable: true });
    this.index(attempt);
    return attempt;
  }

  private index(attempt: SiteAttempt): void {
    this.byTime.set(Date.parse(attempt.at), attempt);
    this.byStudent.set(attempt.by, [...(this.byStudent.get(attempt.by) ?? []), attempt]);
  }

  private pathOf(attempt: SiteAttempt): string {
    return join(attemptsFolder(this.graded), attemptFileName(attempt));
  }
}
