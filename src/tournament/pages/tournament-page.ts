import type { Scouting } from "../../checks/games/scouting.js";
import { renderDataPage } from "../../ui/data-page.js";
import type { PublicView } from "./public-view.js";

/** A game's number, and why it is worth watching. */
export type Billed = [game: number, billing: string];

export interface TournamentPage extends PublicView {
  title: string;
  roundRobin: boolean;
  featured: Billed[];
  /** `highlights` and `scouting` are in the order of `rows`. */
  highlights: Billed[][];
  scouting: (Scouting | null)[];
  /** The folder of recordings, relative to the page. */
  folder: string;
  /** Whether the page is meant to work without that folder too. */
  standsAlone: boolean;
  /** By game, the name of its recording's file. */
  files: Record<number, string>;
  /** By game, the packed replays that the page holds itself. */
  held: Record<number, string>;
}

export function renderTournamentPage(data: TournamentPage, replayScript?: string): string {
  return renderDataPage({
    title: data.title,
    data,
    prelude: replayScript,
    script: "tournament-page.js",
    styles: ["replay-player.css", "tournament-page.css", "tournament-tables.css"],
    loadsScripts: Object.keys(data.files).length > 0,
  });
}
