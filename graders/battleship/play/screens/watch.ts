import { plural, type Contestant, type ScreenControl } from "gradebox";
import { Battle, type BattleRecord, type Pair, type Seat } from "../../rules/battle.js";
import type { App, Scene } from "../app.js";
import { heading, page, type Tip } from "../drawing/page.js";
import { battleView, type Side } from "../drawing/side.js";
import { isBack, isConfirm, stepFor } from "../keys.js";
import { recordBattle } from "../tasks.js";
import { consult } from "./waiting.js";

const SHOTS_PER_SECOND = [1, 2, 4, 8, 16, 32];
const TIPS: Tip[] = [
  ["Space", "pause"],
  ["←→", "step"],
  ["↑↓", "speed"],
  ["E", "to the end"],
  ["Esc", "back"],
];

function watchScreen(app: App, names: Pair<string>, { fleets, shots }: BattleRecord): Scene {
  let shown = 0;
  let speed = 2;
  let isPaused = false;
  const within = (value: number, most: number): number => Math.max(0, Math.min(value, most));
  return {
    draw(size) {
      const { oceans, winner } = new Battle({ fleets, shots: shots.slice(0, shown) });
      const round = Math.ceil(shown / 2);
      const pace = isPaused ? "paused" : `${plural(SHOTS_PER_SECOND[speed]!, "shot")} a second`;
      const status =
        winner === undefined
          ? `Round ${round}, ${pace}`
          : `${names[winner]} wins, in ${plural(round, "shot")}.`;
      const side = (seat: Seat): Side => ({
        title: `Fleet of ${names[seat]}`,
        ocean: oceans[seat],
        showsShips: true,
        shooter: "They",
      });
      return page(size, battleView(heading(status), side(0), side(1)), TIPS);
    },
    onKey(key) {
      const { row = 0, column = 0 } = stepFor(key) ?? {};
      speed = within(speed - row, SHOTS_PER_SECOND.length - 1);
      shown = key === "e" ? shots.length : within(shown + column, shots.length);
      if (column !== 0) isPaused = true;
      if (isConfirm(key)) isPaused = !isPaused;
      if (isBack(key)) app.showStart();
    },
    tickEvery: () =>
      isPaused || shown === shots.length ? undefined : 1000 / SHOTS_PER_SECOND[speed]!,
    onTick: () => void shown++,
  };
}

export async function startWatching(
  app: App,
  players: Pair<Contestant>,
  control: ScreenControl,
): Promise<void> {
  const record = await consult(app, control, recordBattle, players, { seed: app.nextSeed() });
  const [first, second] = players.map(({ name }) => name) as Pair<string>;
  if (record)
    app.show(watchScreen(app, [first, first === second ? `${second} (2)` : second], record));
}
