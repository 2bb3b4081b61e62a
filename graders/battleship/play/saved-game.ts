import { UserError, type CommandContext } from "gradebox";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { readFleet } from "../referee/read-fleet.js";
import { CELLS, placementOf, type Cell } from "../rules/board.js";
import { Duel } from "../rules/duel.js";
import { Ocean } from "../rules/ocean.js";

function areShots(value: unknown): value is Cell[] {
  const isCell = (cell: unknown): boolean => CELLS.includes(cell as Cell);
  return Array.isArray(value) && value.every(isCell) && new Set(value).size === value.length;
}

/** Plays the saved shots again, so that only a game which could have happened is resumed. */
function duelFrom(saved: object): Duel | undefined {
  const { opponent, fleets, shots, replies } = saved as Record<string, unknown>;
  const [own, theirs] = Array.isArray(fleets) ? fleets.map(readFleet) : [];
  if (typeof opponent !== "string" || !areShots(shots) || !areShots(replies)) return undefined;
  if (!Array.isArray(own) || !Array.isArray(theirs)) return undefined;
  if (new Ocean(own, replies).afloat > 0) return undefined;
  const duel = new Duel(opponent, [own, theirs], replies);
  return shots.every((cell) => duel.fire(cell)) ? duel : undefined;
}

/** The one unfinished game. Trouble with its file is reported, and never ends the program. */
export class SavedGame {
  duel: Duel | undefined;
  problem: string | undefined;
  /** The file holds something else, which must not be lost when a new game takes its place. */
  #isForeign = false;

  constructor(
    readonly file: string,
    private readonly storage: Pick<CommandContext, "save" | "load">,
  ) {}

  /** Other files of Gradebox's begin as a saved game does, and a mistyped --save may name one. */
  requireOwnKind(): void {
    const text = existsSync(this.file) ? readFileSync(this.file, "utf8") : "";
    const isWhole = text.trimEnd().endsWith("}");
    if (!isWhole || /"fleets"\s*:/.test(text)) return;
    throw new UserError(
      `${this.file} is not a saved game of Battleship, so it was left as it is. Name another file with --save.`,
    );
  }

  async read(): Promise<void> {
    try {
      const saved = await this.storage.load(this.file);
      this.duel = saved && duelFrom(saved);
      if (saved && !this.duel) throw new UserError(`${this.file} is damaged, or is no saved game.`);
    } catch (error) {
      this.#isForeign = true;
      this.problem = `${(error as Error).message} A new game will set it aside with the ending .bak.`;
    }
  }

  /** Saves a game under way, and forgets one that is over. */
  async keep(duel: Duel): Promise<void> {
    const { opponent, battle, ownShots: shots, replies } = duel;
    const fleets = battle.oceans.map(({ fleet }) => fleet.map(placementOf));
    this.duel = battle.winner === undefined ? duel : undefined;
    try {
      if (this.#isForeign) renameSync(this.file, `${this.file}.bak`);
      this.#isForeign = false;
      if (this.duel) await this.storage.save(this.file, { opponent, fleets, shots, replies });
      else rmSync(this.file, { force: true });
      this.problem = undefined;
    } catch (error) {
      this.problem = `The game is not saved. Name another file with --save. ${(error as Error).message}`;
    }
  }
}
