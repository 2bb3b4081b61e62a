/** Longer than a slow double click, and shorter than anybody needs to read a student's work. */
const REPEAT_MS = 750;
const SAME_SPOT_PIXELS = 20;

/** A key, or the place of a click. */
type Press = string | { x: number; y: number };

/**
 * Tells a press that only repeats the one before. The first has changed the screen, so the second
 * would act on a student or a comment that the marker has not read.
 */
export class Presses {
  private last: Press | undefined;
  private lastAt = 0;

  /** Each press starts the wait again, so that a burst of any length counts once. */
  isRepeat(press: Press): boolean {
    const { last } = this;
    const isSoon = Date.now() - this.lastAt < REPEAT_MS;
    this.last = press;
    this.waitAgain();
    if (typeof press !== "object" || typeof last !== "object") return isSoon && press === last;
    return isSoon && Math.hypot(press.x - last.x, press.y - last.y) < SAME_SPOT_PIXELS;
  }

  /** For when what a press asked for appears, which may be long after the press. */
  waitAgain(): void {
    this.lastAt = Date.now();
  }
}
