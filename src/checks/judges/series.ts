// A student's run of games, which several checks share, and what its faults may cost in time.
import { deriveSeed } from "../../base/seeds.js";
import { StudentFault } from "../../sandbox/host/fault.js";
import { SHORTENED_BY } from "../../sandbox/host/limits.js";
import type { OpenSandbox } from "../../sandbox/host/open-sandbox.js";
import type { JudgedEntrant } from "../../sandbox/host/roles.js";
import type { Entrant } from "../../sandbox/host/types.js";
import type { CheckContext } from "./check.js";

export interface GamesContext {
  student: Entrant;
  /** One of the assignment's own players. */
  player(name: string): Entrant;
  /** The same for every student. */
  seed: number;
}

export type Games = (context: GamesContext) => Iterable<number>;

/** The games of one student, which are played when a check first asks for them. */
export class Series {
  readonly #results: (number | StudentFault)[] = [];
  #source: Iterator<number> | undefined;
  /** For each entrant that the generator has been given, the sandboxes of the game in hand. */
  readonly #tracked = new Map<JudgedEntrant, readonly OpenSandbox<unknown>[]>();
  readonly #opened: OpenSandbox<unknown>[] = [];

  constructor(
    private readonly games: Games,
    private readonly context: Pick<CheckContext, "student" | "player" | "partSeed">,
  ) {}

  /** A game's score, or the fault that ended it. A fault ends the generator, so a new one goes on. */
  resultOf(game: number): number | StudentFault {
    if (game < this.#results.length) return this.#results[game]!;
    for (const entrant of this.#tracked.keys())
      this.#tracked.set(entrant, entrant.trackSandboxes());
    try {
      this.#source ??= this.#startAt(game);
      return (this.#results[game] = this.#source.next().value as number);
    } catch (error) {
      if (!(error instanceof StudentFault)) throw error;
      this.#source = undefined;
      return (this.#results[game] = error);
    } finally {
      for (const sandboxes of this.#tracked.values()) this.#opened.push(...sandboxes);
      // What an ended generator left open would fill its isolate, fault by fault.
      if (!this.#source) for (const sandbox of this.#opened.splice(0)) sandbox.close();
    }
  }

  #startAt(game: number): Iterator<number> {
    const { student, player, partSeed } = this.context;
    return this.games({
      student: this.#track(student),
      player: (name) => this.#track(player(name)),
      seed: game === 0 ? partSeed : deriveSeed(partSeed, "from game", game),
    })[Symbol.iterator]();
  }

  #track(entrant: JudgedEntrant): Entrant {
    if (!this.#tracked.has(entrant)) this.#tracked.set(entrant, entrant.trackSandboxes());
    return entrant;
  }
}

export function seriesOf(games: Games, context: CheckContext): Series {
  return context.student.remember(games, () => new Series(games, context));
}

/** A check measures no further once its overruns have taken this many calls' full time. */
export const MOST_OVERRUNS = 4;

/** The time that a fault took, in calls' full limits. */
export function overrunIn({ isCostly, failure: { cause } }: StudentFault): number {
  if (!isCostly) return 0;
  return cause?.kind === "overran" && cause.isShortened ? 1 / SHORTENED_BY : 1;
}

/** Whether a fault can be charged to one game. Slowness over all of a sandbox's calls cannot. */
export function isOfOneGame({ entrant, event }: StudentFault, student: Entrant): boolean {
  return entrant === student && !(event.kind === "overran" && event.of === "sandbox");
}
