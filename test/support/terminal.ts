import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { findProgram } from "./browser.js";
import { cliPath, projectRoot } from "./cli.js";

/** Undefined without tmux, and tests that need a terminal are then skipped. */
export const tmuxPath = findProgram("tmux");

const PATIENCE_MS = 90_000;
const ENDED = /\[exit (\d+)\]/;

// The shell outlives the command, to report how it ended and how it left the terminal.
const WRAPPER = `
folder=$(dirname "$0")
stty -g > "$folder/before"
sh -c 'echo $$ > "$0/pid"; exec "$@"' "$folder" "$@"
code=$?
stty -g > "$folder/after"
echo "[exit $code]"
read -r ignored
`;

/** Runs `[program, ...args]` in a real pseudo-terminal, which closes when the test ends. */
export async function openTerminal(command, options = {}) {
  const { width = 80, height = 24, cwd = projectRoot, env = {} } = options;
  const folder = mkdtempSync(join(tmpdir(), "gradebox-tty-"));
  const path = (name) => join(folder, name);
  const read = (name) => readFileSync(path(name), "utf8");
  const server = ["-u", "-S", path("socket"), "-f", path("tmux.conf")];
  const tmux = async (...args) =>
    (await promisify(execFile)(tmuxPath, [...server, ...args])).stdout;
  onTestFinished(async () => {
    if (existsSync(path("socket"))) await tmux("kill-server");
    rmSync(folder, { recursive: true, force: true });
  });

  writeFileSync(path("tmux.conf"), "set -g status off\n");
  writeFileSync(path("run.sh"), WRAPPER);
  // Only these variables, so that CI or NO_COLOR around the tests changes nothing.
  const variables = { PATH: process.env.PATH, HOME: folder, TERM: "xterm-256color", ...env };
  const settings = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
  const window = ["-x", String(width), "-y", String(height), "-c", cwd];
  await tmux(
    "new-session",
    "-d",
    ...window,
    "env",
    "-i",
    ...settings,
    "sh",
    path("run.sh"),
    ...command,
  );

  /** The text on the screen; with `colors`, also its escape codes. */
  const screen = ({ colors = false } = {}) => tmux("capture-pane", colors ? "-pe" : "-p");

  /** Waits until the screen holds a string, or matches a pattern or a function, and returns it. */
  async function waitFor(wanted) {
    const isShown = (text) =>
      typeof wanted === "string" ? text.includes(wanted) : (wanted.test?.(text) ?? wanted(text));
    const deadline = Date.now() + PATIENCE_MS;
    for (let wait = 5; ; wait = Math.min(wait * 1.5, 200)) {
      const text = await screen();
      // A frame may be caught half drawn, so the caller gets a second look where it still fits.
      if (isShown(text)) return screen().then((later) => (isShown(later) ? later : text));
      if (ENDED.test(text) || Date.now() > deadline)
        throw new Error(`The screen never showed ${wanted}. It shows:\n${text}`);
      await pause(wait);
    }
  }

  return {
    screen,
    waitFor,
    /** Keys by tmux's names: "a", "Up", "Enter", "Space", "Escape", "C-c". Wait for a frame first. */
    press: (...keys) => tmux("send-keys", "--", ...keys),
    resize: (columns, rows) => tmux("resize-window", "-x", String(columns), "-y", String(rows)),
    kill: (signal) => process.kill(Number(read("pid")), signal),
    /** Waits for the end. `restored`: the usual screen, cursor, wrapping and line editing are back. */
    async finished() {
      const text = await waitFor(ENDED);
      const modes = await tmux(
        "display-message",
        "-p",
        "#{alternate_on}#{cursor_flag}#{wrap_flag}",
      );
      const restored = modes.trim() === "011" && read("before") === read("after");
      return { code: Number(ENDED.exec(text)[1]), restored, screen: text };
    },
  };
}

/** Runs the real command line in a terminal. */
export function gradeboxInTerminal(args, options) {
  return openTerminal([process.execPath, cliPath, ...args], options);
}
