import type { JSX } from "preact";
import type { TournamentPage } from "../tournament-page.js";

export function entrantAddress(entrant: string): string {
  return `#${new URLSearchParams({ entrant })}`;
}

/** The standings, opened at this entrant's row. */
export function rowAddress(row: string): string {
  return `#${new URLSearchParams({ row })}`;
}

/** With an entrant, the game opens beside that entrant's other games. */
export function gameAddress(game: number, entrant?: string): string {
  return `#${new URLSearchParams({ game: String(game), ...(entrant && { entrant }) })}`;
}

export function isRecorded({ files, held }: TournamentPage, game: number): boolean {
  return game in files || game in held;
}

export function EntrantLink({ name }: { name: string }): JSX.Element {
  return (
    <a class="entrant" href={entrantAddress(name)}>
      <bdi>{name}</bdi>
    </a>
  );
}

export function WatchLink(props: {
  data: TournamentPage;
  game: number;
  entrant: string;
}): JSX.Element | null {
  if (!isRecorded(props.data, props.game)) return null;
  return (
    <a class="watch" href={gameAddress(props.game, props.entrant)}>
      Watch
    </a>
  );
}
