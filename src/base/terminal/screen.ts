import type { View } from "./view.js";

export interface ScreenSize {
  width: number;
  height: number;
}

export interface ScreenControl {
  /** Ends `runScreen`. */
  close(): void;
  /** Draws now, in the middle of a slow handler. */
  redraw(): void;
}

/** A full-screen game. Its handlers run one at a time, and it is drawn after each. */
export interface Screen {
  /** In a smaller window the game pauses, and says what it needs. By default 80 × 24. */
  needs?: ScreenSize;
  draw(size: ScreenSize): View;
  /**
   * `key` is a character in lower case, or a name: "up", "down", "left", "right", "enter",
   * "space", "escape", "tab", "backspace"…, after any of "ctrl+", "alt+" and "shift+".
   */
  onKey(key: string, control: ScreenControl): void | Promise<void>;
  /** Runs once, when the first frame is on the screen. */
  onOpen?(control: ScreenControl): void | Promise<void>;
  /** Milliseconds until the next `onTick`, or undefined for none. Asked after every handler. */
  tickEvery?(): number | undefined;
  onTick?(control: ScreenControl): void | Promise<void>;
}
