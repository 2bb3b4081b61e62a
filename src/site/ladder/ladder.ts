import { messageOf } from "../../base/errors.js";
import { deriveSeed } from "../../base/seeds.js";
import { packReplay } from "../../checks/games/packed-replay.js";
import { NO_FRAMES } from "../../tournament/record.js";
import type { Assignment } from "../assignment.js";
import { DroppedJob, type Ticket } from "../queue/queue.js";
import type { SiteServices } from "../services.js";
import type { Entry, LadderGame } from "./entry.js";
import { LadderField } from "./field.js";
import { tableOf, type Table } from "./table.js";
import { Turns } from "./turns.js";

const CHECK_MS = 1000;
/** Ranking costs more in a larger class, so it gets a fixed share of the time. */
const PAUSE_PER_RANKING_MS = 10;
const LONGEST_PAUSE_MS = 15_000;

export function ladderMode({ pack, settings }: Assignment): "aliases" | "names" | "off" {
  return pack.outline.hasGame ? (settings.rules.handIn?.ladder ?? "aliases") : "off";
}

/** Plays one assignment's newest players against each other in the site's idle time. */
export class Ladder {
  readonly field: LadderField;
  /** Absent until the first ranking has ended. */
  table?: Table;
  private readonly turns = new Turns();
  private ranked = { changes: -1, pausesUntil: 0 };
  private timer?: NodeJS.Timeout;
  private isClosed = false;
  private lastProblem?: string;

  constructor(
    readonly assignment: Assignment,
    private readonly services: SiteServices,
  ) {
    this.field = new LadderField(assignment, (write) => {
      try {
        write();
      } catch (error) {
        this.report(error);
      }
    });
  }

  /** From now on, the ladder follows the site by itself. */
  async start(): Promise<void> {
    if (ladderMode(this.assignment) !== "off")
      await this.catchUp().catch((error) => this.report(error));
    if (!this.isClosed) this.timer = setTimeout(() => void this.start(), CHECK_MS);
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
  }

  private async catchUp(): Promise<void> {
    const { field } = this;
    await field.update(this.services.settings.current.students);
    this.advance();
    const [{ changes }, started] = [field, performance.now()];
    if (changes === this.ranked.changes || started < this.ranked.pausesUntil) return;
    this.table = await tableOf([...field.byId.values()], this.assignment.seed);
    const pause = Math.min(PAUSE_PER_RANKING_MS * (performance.now() - started), LONGEST_PAUSE_MS);
    this.ranked = { changes, pausesUntil: performance.now() + pause };
  }

  private advance(): void {
    if (
      this.isClosed ||
      ladderMode(this.assignment) === "off" ||
      this.field.pack !== this.assignment.pack
    )
      return;
    const entries = [...this.field.byId.values()];
    for (let entry; (entry = this.turns.take(entries));) void this.takeTurn(entry, entries);
  }

  private async takeTurn(entry: Entry, entries: Entry[]): Promise<void> {
    const ticket: Ticket = { pack: this.assignment.pack, priority: "idle" };
    const started = performance.now();
    try {
      if (entry.problem === undefined) {
        const job = { kind: "admit", sources: entry.sources } as const;
        entry.problem = (await this.services.queue.run(job, ticket)).problem;
        this.turns.end(entry, performance.now() - started);
      } else {
        const game = await this.play(entry, entries, ticket);
        this.turns.end(entry, game.ms, game);
      }
    } catch (error) {
      // The next check asks for a dropped job again.
      if (error instanceof DroppedJob) return this.turns.end(entry, 0);
      this.turns.rest(entry);
      this.report(error);
    }
    this.advance();
  }

  private async play(entry: Entry, entries: Entry[], ticket: Ticket): Promise<LadderGame> {
    const number = ++this.field.lastNumber;
    const seedFor = (use: string): number =>
      deriveSeed(this.assignment.seed, "ladder", use, entry.key, number);
    const ratingOf = (each: Entry): number | undefined => this.table?.ratings.get(each);
    const [first, second] = this.turns.pair(entry, entries, ratingOf, seedFor("pairing"));
    const record = ticket.pack.replayScript !== undefined;
    const started = performance.now();
    const { replay, ...outcome } = await this.services.queue.run(
      { kind: "match", seats: [first.sources, second.sources], seed: seedFor("game"), record },
      ticket,
    );
    const shown = replay ?? (record && outcome.forfeit ? NO_FRAMES : undefined);
    const game: LadderGame = {
      ...{ ...outcome, number, hasReplay: shown !== undefined },
      keys: [first.key, second.key],
      challenger: first === entry ? 0 : 1,
      ms: Math.round(performance.now() - started),
    };
    if (!this.isClosed) this.field.add(game, shown && packReplay(shown));
    return game;
  }

  private report(error: unknown): void {
    const problem = messageOf(error);
    if (problem !== this.lastProblem)
      this.services.onNote(`The ladder of ${this.assignment.name} met a problem. ${problem}`);
    this.lastProblem = problem;
  }
}
