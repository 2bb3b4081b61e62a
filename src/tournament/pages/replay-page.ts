import type { Replay, ReplayExtras } from "../../checks/games/replay.js";
import { renderDataPage } from "../../ui/data-page.js";

export interface ReplayPage extends ReplayExtras {
  title: string;
  /** The entrants by seat, or none for a game without entrants. */
  names: string[];
  replay: Replay;
  isForfeit?: boolean;
}

/** One game, as a page that works offline. Without a `replayScript` it has only the chart. */
export function renderReplayPage(page: ReplayPage & { replayScript?: string }): string {
  const { replayScript, ...data } = page;
  return renderDataPage({
    title: page.title,
    data,
    prelude: replayScript,
    script: "replay-page.js",
    styles: ["replay-player.css"],
  });
}
