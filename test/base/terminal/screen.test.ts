import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { projectRoot, start } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";
import { openTerminal, tmuxPath } from "../../support/terminal.js";

const GAME = `
import { runScreen, styled } from "${pathToFileURL(join(projectRoot, "dist/index.js"))}";
const keys = [];
let ticks = 0;
await runScreen({
  needs: { width: 40, height: 10 },
  draw: ({ width }) => [styled("width " + width, { color: "red" }), "keys " + keys + ".", "ticks " + ticks + "."],
  tickEvery: () => (keys.includes("t") && ticks < 3 ? 1 : undefined),
  onTick: () => void ticks++,
  async onKey(key, { close, redraw }) {
    if (key === "s") await new Promise((resolve) => setTimeout(resolve, 50));
    keys.push(key);
    if (key === "q") close();
    if (key === "e") throw new Error("from a handler");
    if (key === "u") setTimeout(() => { throw new Error("from a timer"); });
    if (key === "h") await new Promise(redraw);
  },
});
console.log("closed");
`;
const script = join(scratchFolder({ "game.mjs": GAME }), "game.mjs");

async function openGame(options) {
  const terminal = await openTerminal([process.execPath, script], options);
  await terminal.waitFor("keys .");
  return terminal;
}

it("explains itself when there is no terminal", async () => {
  const { stdout, stderr } = await start(process.execPath, [script]).finished;
  expect(stderr).toContain("This game needs a terminal");
  expect(stdout).toBe("");
});

describe.skipIf(!tmuxPath)("in a terminal", () => {
  it("names keys, handles them in order, and ticks when asked", async () => {
    const terminal = await openGame();
    await terminal.press("s", "Up", "W", "Enter", "Space", "?", "BTab", "C-l", "t", "Escape");
    await terminal.waitFor("keys s,up,w,enter,space,?,shift+tab,ctrl+l,t,escape.");
    await terminal.waitFor("ticks 3.");
    expect(await terminal.screen({ colors: true })).toContain("\x1b[31m");
  });

  it("has no colour under NO_COLOR", async () => {
    const terminal = await openGame({ env: { NO_COLOR: "1" } });
    expect(await terminal.screen({ colors: true })).not.toContain("\x1b[31m");
  });

  it("says what size it needs, and goes on once it has it", async () => {
    const terminal = await openGame();
    await terminal.resize(39, 10);
    await terminal.waitFor("needs 40 × 10");
    await terminal.resize(50, 10);
    expect(await terminal.waitFor("width 50")).not.toContain("needs");
  });

  it.each([
    ["close", (terminal) => terminal.press("q"), 0, "closed"],
    [
      "Ctrl-C in a stuck handler",
      (terminal) =>
        terminal
          .press("h")
          .then(() => terminal.waitFor("keys h"))
          .then(() => terminal.press("C-c")),
      0,
      "closed",
    ],
    ["a handler's error", (terminal) => terminal.press("e"), 1, "Error: from a handler"],
    ["an uncaught error", (terminal) => terminal.press("u"), 1, "Error: from a timer"],
    ["SIGTERM", (terminal) => terminal.kill("SIGTERM"), 143, ""],
  ])("restores the terminal after %s", async (_name, end, code, text) => {
    const terminal = await openGame({ height: 50 });
    await end(terminal);
    const screen = expect.stringContaining(text);
    expect(await terminal.finished()).toEqual({ code, restored: true, screen });
  });

  it("is seen to be unrestored after SIGKILL, which nothing can catch", async () => {
    const terminal = await openGame();
    terminal.kill("SIGKILL");
    expect((await terminal.finished()).restored).toBe(false);
  });
});
