// The state of a game at the keyboard. It knows nothing of keys or of drawing.
import { deriveSeed } from "gradebox";
import { EMPTY, isSame, type Direction, type Grid } from "../rules/grid.js";
import { isOver, largestTile, WINNING_TILE } from "../rules/moves.js";
import type { FunctionName, Trouble } from "./crew.js";
import type { Attempt, takeTurn, Turn } from "./tasks.js";

type TurnInput = Parameters<typeof takeTurn>[1];

const PRINTED_LINES = 3;

export class Table {
  grid = EMPTY;
  score = 0;
  best = 0;
  moves = 0;
  standIns: FunctionName[] = [];
  /** The game waits until ours stand in for these. */
  troubles: Trouble[] = [];
  /** The last move, if its outcome was not what the rules give. */
  wrongMove: Direction | undefined;
  /** The last lines that the student's code printed. */
  printed: string[] = [];
  #isDealt = false;
  #playsPastWin = false;
  #turnsTaken = 0;
  #interrupted: Direction | undefined;

  constructor(
    private readonly seed: number,
    private readonly takeTurn: (input: TurnInput) => Promise<Attempt<Turn>>,
    private readonly start?: Grid,
  ) {}

  get phase(): "trouble" | "loading" | "won" | "over" | "playing" {
    if (this.troubles.length > 0) return "trouble";
    if (!this.#isDealt) return "loading";
    if (largestTile(this.grid) >= WINNING_TILE && !this.#playsPastWin) return "won";
    return isOver(this.grid) ? "over" : "playing";
  }

  async newGame(): Promise<void> {
    [this.grid, this.score, this.moves] = [this.start ?? EMPTY, 0, 0];
    this.#playsPastWin = false;
    this.#interrupted = this.wrongMove = undefined;
    this.#isDealt = this.start !== undefined;
    if (this.phase === "loading") await this.#turn();
  }

  async move(direction: Direction): Promise<void> {
    if (this.phase === "playing") await this.#turn(direction);
  }

  /** Goes on after a win, or with ours in place of the functions in trouble. */
  async goOn(): Promise<void> {
    if (this.phase === "won") this.#playsPastWin = true;
    if (this.phase !== "trouble") return;
    this.standIns.push(...this.troubles.splice(0).map(({ name }) => name));
    if (!this.#isDealt || this.#interrupted) await this.#turn(this.#interrupted);
  }

  async #turn(direction?: Direction): Promise<void> {
    const seed = deriveSeed(this.seed, "turn", this.#turnsTaken++);
    const move = direction && ([this.grid, direction] satisfies TurnInput["move"]);
    const turn = await this.takeTurn({ seed, standIns: this.standIns, move });
    const lines = turn.printed.split("\n").filter(Boolean);
    this.printed = [...this.printed, ...lines].slice(-PRINTED_LINES);
    this.#interrupted = "trouble" in turn ? direction : undefined;
    if ("trouble" in turn) return void this.troubles.push(turn.trouble);
    const { grid, points, brokeRules } = turn.result;
    if (direction && !isSame(this.grid, grid)) this.moves++;
    this.grid = grid;
    this.score += points;
    this.best = Math.max(this.best, this.score);
    this.wrongMove = brokeRules ? direction : undefined;
    this.#isDealt = true;
  }
}
