import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Replay } from "../../../checks/games/replay.js";
import { Player } from "../player/player.js";
import type { TournamentPage } from "../tournament-page.js";
import { outcomeText } from "../wording.js";
import { entrantAddress, gameAddress, isRecorded } from "./links.js";
import { loadReplay } from "./load-replay.js";

const EXCUSES = {
  loading: "Loading the replay…",
  unrecorded: "This game was not recorded.",
  alone: "This page holds only the featured games. The others are in the published folder.",
  missing: "The replay did not load. Check your connection, and reload the page.",
  unreadable: "This browser cannot read the replay. Try a newer one.",
};

type Excuse = keyof typeof EXCUSES;

interface Props {
  data: TournamentPage;
  /** The data as it was written, before any file was found missing. */
  source: TournamentPage;
  number: number;
  /** The row whose games are listed beside it, in place of the featured ones. */
  place: number | undefined;
  /** The game starts afresh when this changes. */
  view: string;
  /** A game that the address names plays at once. */
  isAsked: boolean;
  onMissing?: () => void;
}

/** The game's replay, or else the reason that there is none. */
function useReplay({ source, number, onMissing }: Props): Replay | Excuse {
  const [loaded, setLoaded] = useState<{ number: number; replay: Replay | Excuse }>();
  useEffect(() => {
    if (!isRecorded(source, number)) return;
    let isWanted = true;
    void loadReplay(source, number)
      .catch((): Excuse => "unreadable")
      .then((replay) => {
        if (!isWanted) return;
        if (!replay) onMissing?.();
        setLoaded({ number, replay: replay ?? (source.standsAlone ? "alone" : "missing") });
      });
    return () => void (isWanted = false);
  }, [number]);
  if (!isRecorded(source, number)) return "unrecorded";
  return loaded?.number === number ? loaded.replay : "loading";
}

export function GameView(props: Props): JSX.Element {
  const { data, number, place, view, isAsked } = props;
  const loaded = useReplay(props);
  const replay = typeof loaded === "string" ? EXCUSES[loaded] : loaded;
  const namesIn = (game: number): string[] =>
    data.games[game - 1]![0].map((row) => data.rows[row]!.name);
  const [, winner, detail] = data.games[number - 1]!;
  const names = namesIn(number);
  const isForfeit = typeof detail === "number";
  const ending = isForfeit ? data.reasons[detail]! : detail;
  const result = loaded === "loading" ? undefined : outcomeText(names, winner, ending);
  const entrant = place === undefined ? undefined : data.rows[place]!.name;
  const listed = place === undefined ? data.featured : data.highlights[place]!;
  return (
    <Player game={{ key: view, names, replay, result, isForfeit }} autoplay={isAsked}>
      <h3>
        {entrant === undefined ? (
          "Featured games"
        ) : (
          <a href={entrantAddress(entrant)}>
            All games of <bdi>{entrant}</bdi>
          </a>
        )}
      </h3>
      <ol class="featured">
        {listed
          .filter(([game]) => isRecorded(data, game))
          .map(([game, billing]) => (
            <li>
              <a href={gameAddress(game, entrant)} aria-current={game === number}>
                <small>{billing}</small>
                <span>
                  <bdi>{namesIn(game)[0]}</bdi> <i>vs</i> <bdi>{namesIn(game)[1]}</bdi>
                </span>
              </a>
            </li>
          ))}
      </ol>
    </Player>
  );
}
