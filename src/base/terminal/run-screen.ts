import { UserError } from "../errors.js";
import type { Screen } from "./screen.js";

/** Takes over the terminal until `close` or Ctrl-C, and gives it back however the program ends. */
export async function runScreen(screen: Screen): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.TERM === "dumb") {
    throw new UserError(
      "This game needs a terminal, to read keys and to draw. Run it in a terminal window, " +
        'with no pipe or redirection, or use "simulate", which needs no screen.',
    );
  }
  // Every worker loads the authoring API, and none of them draws.
  const { runEventLoop } = await import("./event-loop.js");
  await runEventLoop(screen);
}
