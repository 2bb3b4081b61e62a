import type { Replay } from "../../games/replay.js";
import { readAsset } from "../../installation.js";
import { jsonScript, markup, renderPage } from "../../text/html.js";
import { playerMarkup } from "./player-markup.js";

export interface ReplayPage {
  title: string;
  /** The entrants by seat, or none for a game without entrants. */
  names: string[];
  replay: Replay;
  /** Without one, the page has only the chart. */
  replayScript?: string;
  /** A line under the title, such as how the game ended. */
  note?: string;
}

/** One game, as a page that works offline. */
export function renderReplayPage({ title, names, replay, replayScript, note }: ReplayPage): string {
  return renderPage({
    title,
    styles: [readAsset("base.css"), readAsset("replay-player.css")],
    scripts: [replayScript ?? "", readAsset("replay-page.js")],
    body: markup`<header><h1>${title}</h1>${note && markup`<p class="muted">${note}</p>`}</header>
${playerMarkup()}
${jsonScript("game", { names, replay })}`,
  });
}
