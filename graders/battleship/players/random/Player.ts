import type { Cell } from "../../rules/board.js";
import { BasePlayer } from "../base.js";

/** Shoots anywhere, and learns nothing. */
export class Player extends BasePlayer {
  protected choices(): Cell[] {
    return [];
  }
}
