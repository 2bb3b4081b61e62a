import type { Sources } from "../../base/sources.js";
import { plural } from "../../base/text/plural.js";
import { Refusal } from "../../marking/server/guards.js";
import type { Member } from "../course/members.js";
import { SITE_LIMITS } from "../limits.js";

const MINUTE_MS = 60_000;
const RATES = { requests: SITE_LIMITS.requestsPerMinute, uploads: SITE_LIMITS.uploadsPerMinute };

/** Limits each student by their link, since a whole campus may share one network address. */
export class Throttle {
  /** When each allowance will be whole again. */
  private readonly restored = new Map<string, number>();
  private readonly uploads = new Map<string, { bytes: number; ended: Promise<unknown> }>();

  /** Spends some of a minute's allowance, or refuses while none is left. */
  spend({ role, id }: Member, what: keyof typeof RATES, amount = 1): void {
    if (role === "staff") return;
    const [key, now, each] = [`${what} ${id}`, performance.now(), MINUTE_MS / RATES[what]];
    const from = Math.max(now, this.restored.get(key) ?? 0);
    const wait = from - now - (MINUTE_MS - each);
    if (wait > 0) {
      const seconds = plural(Math.ceil(wait / 1000), "second");
      throw new Refusal(
        429,
        `The site takes ${RATES[what]} ${what} a minute from each student. Try again in ${seconds}.`,
      );
    }
    this.restored.set(key, from + amount * each);
  }

  /** Even the largest project can be opened a few times in a minute. */
  spendOnShowing(member: Member, sources: Sources | undefined): void {
    const texts = Object.values({ ...sources?.files, ...sources?.binaries });
    const characters = texts.reduce((sum, text) => sum + text.length, 0);
    const cost = characters / SITE_LIMITS.charactersPerRequest;
    this.spend(member, "requests", Math.min(cost, SITE_LIMITS.requestsPerMinute / 6));
  }

  /** An upload is held in memory, so each student has one at a time, and large ones share a limit. */
  async upload<Result>(
    student: Member,
    bytes: number,
    work: () => Promise<Result>,
  ): Promise<Result> {
    if (this.uploads.has(student.id))
      throw new Refusal(429, "Your last upload is still under way. Wait for it to end.");
    const held = [...this.uploads.values()].reduce((sum, one) => sum + one.bytes, bytes);
    if (bytes > SITE_LIMITS.smallUploadBytes && held > SITE_LIMITS.heldBytes)
      throw new Refusal(503, "The site is busy with other large uploads. Try again in a moment.");
    this.spend(student, "uploads");
    const working = work();
    this.uploads.set(student.id, { bytes, ended: working.catch(() => undefined) });
    return working.finally(() => this.uploads.delete(student.id));
  }

  async uploadsEnded(): Promise<void> {
    await Promise.all([...this.uploads.values()].map(({ ended }) => ended));
  }
}
