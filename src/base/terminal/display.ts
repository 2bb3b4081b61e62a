import { writeSync } from "node:fs";
import { onExit } from "signal-exit";
import { clip, layOut } from "./layout.js";
import { paint } from "./paint.js";
import type { ScreenSize } from "./screen.js";
import type { View } from "./view.js";

// The alternate screen, with no cursor and no wrapping at the right edge.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

/** The terminal, from when a game takes it over until it is restored. */
export class Display {
  private shown: string[] = [];
  private readonly depth = process.stdout.getColorDepth();
  private readonly stopWatching = onExit(() => this.restore());

  constructor() {
    process.stdin.setRawMode(true);
    process.stdout.write(ENTER);
  }

  get size(): ScreenSize {
    // Some pseudo-terminals report no size.
    return { width: process.stdout.columns || 80, height: process.stdout.rows || 24 };
  }

  /** Writes only the lines that changed, in one go, so that nothing flickers. */
  show(view: View): void {
    const { width, height } = this.size;
    const lines = layOut(view);
    const next = Array.from({ length: height }, (_, row) =>
      paint(clip(lines[row] ?? [], width), this.depth),
    );
    const changes = next.map((line, row) =>
      line === this.shown[row] ? "" : `\x1b[${row + 1};1H\x1b[2K${line}`,
    );
    this.shown = next;
    // Terminals that know mode 2026 show the frame only once it is whole.
    if (changes.some(Boolean)) process.stdout.write(`\x1b[?2026h${changes.join("")}\x1b[?2026l`);
  }

  /** After a resize, the terminal may have moved or dropped what was on it. */
  forget(): void {
    this.shown = [];
  }

  restore(): void {
    this.stopWatching();
    try {
      writeSync(process.stdout.fd, LEAVE);
      process.stdin.setRawMode(false);
    } catch {
      // The window was closed, so there is nothing to restore.
    }
  }
}
