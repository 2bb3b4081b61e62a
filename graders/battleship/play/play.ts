import { command, deriveSeed, printable, runScreen } from "gradebox";
import { homedir } from "node:os";
import { join } from "node:path";
import { asFolder, findContestant } from "../referee/contestants.js";
import type { App, Rival, Scene } from "./app.js";
import { SavedGame } from "./saved-game.js";
import { startScreen } from "./screens/start.js";

const ABOUT: Record<string, string> = {
  random: "shoots anywhere: about 95 shots",
  hunt: "tries around each hit: about 66",
  parity: "searches every other cell: about 61",
  lines: "follows hits in a line: about 51",
  density: "works out the odds: about 45",
};

export const play = command({
  description: "play against a built-in player or the one in [dir], or watch two of them",
  flags: {
    save: {
      kind: "text",
      value: "file",
      writes: "savedGame",
      description: "where an unfinished game is kept (default: .gradebox/battleship.json at home)",
    },
  },
  async run(context) {
    const { flags, folder, players, seed } = context;
    const rivals: Rival[] = [];
    if (folder !== undefined)
      rivals.push({
        contestant: await findContestant(context, asFolder(folder)),
        about: "your Player",
      });
    for (const name of players)
      rivals.push({ contestant: await context.contestant(name), about: ABOUT[name] ?? "" });
    const saved = new SavedGame(
      flags.save ?? join(homedir(), ".gradebox", "battleship.json"),
      context,
    );
    if (flags.save !== undefined) saved.requireOwnKind();
    await saved.read();

    let seedsUsed = 0;
    const app: App = {
      rivals,
      saved,
      run: context.run,
      nextSeed: () => deriveSeed(seed, seedsUsed++),
      show: (next) => void (scene = next),
      showStart: () => app.show(startScreen(app)),
    };
    let scene: Scene = startScreen(app);
    await runScreen({
      draw: (size) => scene.draw(size),
      onKey: (key, control) => scene.onKey(key, control),
      tickEvery: () => scene.tickEvery?.(),
      onTick: (control) => scene.onTick?.(control),
    });
    if (saved.duel) console.log(printable(saved.problem ?? `Your game is saved in ${saved.file}.`));
  },
});
