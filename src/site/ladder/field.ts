// Who is on the ladder, and the games between them.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { hashOf } from "../../base/hash.js";
import type { Pack } from "../../grading/assignment/types.js";
import { WarmSubmissions } from "../../grading/submission/warm-submissions.js";
import type { SiteAttempt } from "../../intake/layouts/site.js";
import { Aliases } from "../../tournament/aliases.js";
import { landmarksOf } from "../../tournament/entrants.js";
import type { Assignment } from "../assignment.js";
import type { Member } from "../course/members.js";
import type { Entry, LadderGame } from "./entry.js";
import { LadderStore } from "./store.js";

const NO_SOURCES = { files: {}, entries: {}, problems: {} };

type Candidate = Omit<Entry, "key" | "code" | "games">;

/** A group with other members is another entrant, so a former partner does not know its alias. */
export function entrantIdOf({ settings }: Assignment, student: string): string {
  return settings.groupOf(student).toSorted().join(" & ");
}

export class LadderField {
  readonly byId = new Map<string, Entry>();
  readonly byKey = new Map<string, Entry>();
  readonly store: LadderStore;
  /** The pack that the entries were read for, and that their games are played with. */
  pack?: Pack;
  /** It grows with each change that the standings must follow. */
  changes = 0;
  lastNumber = 0;
  private readonly folder: string;
  private aliases?: Aliases;

  /** `keep` runs a write whose failure must not stop the ladder. */
  constructor(
    private readonly assignment: Assignment,
    private readonly keep: (write: () => void) => void,
  ) {
    this.folder = join(assignment.folder, "ladder");
    this.store = new LadderStore(this.folder);
  }

  /** Follows the attempts, the roster, the groups and the grader. The first call reads the store. */
  async update(students: ReadonlyMap<string, Member>): Promise<void> {
    const { pack } = this.assignment;
    const candidates = this.withAliases(await this.candidates(students, pack));
    const isFirst = this.pack === undefined;
    this.pack = pack;

    const ids = new Set(candidates.map(({ id }) => id));
    for (const entry of this.byId.values()) if (!ids.has(entry.id)) this.remove(entry);
    const storedGames: LadderGame[] = [];
    for (const candidate of candidates) {
      const old = this.byId.get(candidate.id);
      const code = hashOf([pack.fingerprint, WarmSubmissions.keyOf(candidate.sources)]);
      if (old?.code === code) {
        Object.assign(old, { name: candidate.name, attempt: candidate.attempt });
        continue;
      }
      if (old) this.remove(old);
      const found = isFirst ? this.store.read(candidate.id) : undefined;
      const stored = found?.code === code ? found : undefined;
      const entry: Entry = {
        ...candidate,
        code,
        key: stored?.key ?? randomUUID(),
        games: new Set(),
      };
      this.byId.set(entry.id, entry);
      this.byKey.set(entry.key, entry);
      if (stored) storedGames.push(...stored.games);
      else this.keep(() => this.store.write(entry));
    }
    for (const game of storedGames) this.link(game);
    if (isFirst) this.keep(() => this.store.keepOnly([...this.byId.values()]));
  }

  add(game: LadderGame, packedReplay: string | undefined): void {
    if (!this.link(game)) return;
    this.keep(() => this.store.write(this.byKey.get(game.keys[game.challenger])!));
    if (packedReplay) this.keep(() => this.store.writeReplay(game, packedReplay));
  }

  /** False if either player has been replaced. */
  private link(game: LadderGame): boolean {
    const entries = game.keys.flatMap((key) => this.byKey.get(key) ?? []);
    if (entries.length < 2) return false;
    for (const entry of entries) {
      entry.games.add(game);
      entry.problem = null;
    }
    this.lastNumber = Math.max(this.lastNumber, game.number);
    this.changes++;
    return true;
  }

  private remove(entry: Entry): void {
    this.byId.delete(entry.id);
    this.byKey.delete(entry.key);
    for (const game of entry.games)
      for (const key of game.keys) this.byKey.get(key)?.games.delete(game);
    this.keep(() => this.store.remove(entry));
    this.changes++;
  }

  /** Each group's latest attempt, and the assignment's own players. */
  private async candidates(
    students: ReadonlyMap<string, Member>,
    pack: Pack,
  ): Promise<Candidate[]> {
    const { assignment } = this;
    const found = new Map<string, Candidate>();
    for (const student of students.keys()) {
      const id = entrantIdOf(assignment, student);
      const attempt = assignment.attemptsOf(student).at(-1);
      if (!attempt || found.has(id)) continue;
      const members = assignment.settings.groupOf(student);
      const name = members.map((member) => students.get(member)?.name ?? member).join(" & ");
      const old = this.byId.get(id);
      if (old?.attempt === attempt && this.pack === pack) {
        found.set(id, { ...old, name });
        continue;
      }
      found.set(id, { id, name, attempt, alias: old?.alias, ...(await this.workIn(attempt)) });
    }
    const landmarks = pack.players.length > 0 ? landmarksOf(pack) : [];
    return [...found.values(), ...landmarks.map((each) => ({ ...each, problem: null }))];
  }

  /** One attempt that cannot be read must not stop the others' ladder. */
  private async workIn(attempt: SiteAttempt): Promise<Pick<Entry, "sources" | "problem">> {
    try {
      const reading = await this.assignment.readAttempt(attempt);
      if (reading.status === "read") return { sources: reading.sources };
      return { sources: NO_SOURCES, problem: reading.reason };
    } catch {
      return { sources: NO_SOURCES, problem: "The site could not read it. Hand it in again." };
    }
  }

  private withAliases(entrants: Candidate[]): Candidate[] {
    if (entrants.every(({ alias, landmark }) => alias || landmark)) return entrants;
    this.aliases ??= new Aliases(this.folder);
    return this.aliases.giveTo({ entrants, absentees: [] }, this.assignment.seed).entrants;
  }
}
