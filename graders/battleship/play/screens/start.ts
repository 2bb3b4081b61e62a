import { plural, type ScreenControl } from "gradebox";
import type { App, Scene } from "../app.js";
import { block, menu, page, warning, type MenuItem } from "../drawing/page.js";
import { TITLE } from "../drawing/title.js";
import { indexAfter, isConfirm } from "../keys.js";
import { battleScreen } from "./battle.js";
import { chooseRival } from "./choose.js";
import { placementScreen } from "./placement.js";
import { startWatching } from "./watch.js";

export function startScreen(app: App): Scene {
  const { duel, problem } = app.saved;
  const items: (MenuItem & { choose(control: ScreenControl): void })[] = [
    {
      label: "New game",
      choose: () =>
        chooseRival(app, "Choose your opponent", (rival) => app.show(placementScreen(app, rival))),
    },
    { label: "Resume", isOff: !duel, choose: () => duel && app.show(battleScreen(app, duel)) },
    {
      label: "Watch two computers",
      choose: () =>
        chooseRival(app, "Who shoots first?", (first) =>
          chooseRival(app, `Who plays against ${first.name}?`, (second, control) =>
            startWatching(app, [first, second], control),
          ),
        ),
    },
    { label: "Exit", choose: (control) => control.close() },
  ];
  const news = duel
    ? `Saved: ${plural(duel.ownShots.length, "shot")} against ${duel.opponent}. A new game replaces it.`
    : "There is no saved game.";
  let selected = duel ? 1 : 0;
  return {
    draw: (size) =>
      page(
        size,
        [
          "",
          "",
          TITLE,
          "",
          menu(items, selected),
          "",
          problem ? block(warning(problem), 70) : news,
        ],
        [
          ["↑↓", "choose"],
          ["Enter", "select"],
          ["Q", "exit"],
        ],
      ),
    onKey(key, control) {
      selected = indexAfter(key, selected, items.length);
      if (isConfirm(key)) items[selected]!.choose(control);
      else if (key === "q") control.close();
    },
  };
}
