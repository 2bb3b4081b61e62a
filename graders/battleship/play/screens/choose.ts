import type { Contestant, ScreenControl } from "gradebox";
import type { App } from "../app.js";
import { heading, menu, page } from "../drawing/page.js";
import { indexAfter, isBack, isConfirm } from "../keys.js";

export function chooseRival(
  app: App,
  question: string,
  onChosen: (rival: Contestant, control: ScreenControl) => void | Promise<void>,
): void {
  const items = app.rivals.map(({ contestant, about }) => ({
    label: contestant.name,
    note: about,
  }));
  let selected = 0;
  app.show({
    draw: (size) =>
      page(
        size,
        ["\n".repeat(5), heading(question), "", menu(items, selected)],
        [
          ["↑↓", "choose"],
          ["Enter", "select"],
          ["Esc", "back"],
        ],
      ),
    onKey(key, control) {
      selected = indexAfter(key, selected, items.length);
      if (isConfirm(key)) return onChosen(app.rivals[selected]!.contestant, control);
      if (isBack(key)) app.showStart();
    },
  });
}
