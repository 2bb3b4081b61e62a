// All that one person may see of a ladder. Of other entrants, a student gets the public view alone.
import { plural } from "../../base/text/plural.js";
import { publicView, type PublicGame } from "../../tournament/pages/public-view.js";
import type { Billed, TournamentPage } from "../../tournament/pages/tournament-page.js";
import { WITHDRAWN } from "../../tournament/play.js";
import type { Assignment } from "../assignment.js";
import type { Member } from "../course/members.js";
import { assignmentPath } from "../protocol.js";
import {
  forfeitsOf,
  GAMES_EACH,
  isWithdrawn,
  wantsGames,
  type Entry,
  type LadderGame,
} from "./entry.js";
import { entrantIdOf } from "./field.js";
import { ladderMode, type Ladder } from "./ladder.js";

export interface LadderView extends Omit<TournamentPage, "games"> {
  /** By number. A number that is missing was a game of a player that has been replaced. */
  games: Record<number, PublicGame>;
  /** For a student. `place` is their row, once their latest attempt has one. */
  own?: Progress & { place?: number };
  /** For staff: who is behind each alias, and how their player is doing. */
  owners?: (Progress & { alias: string; name: string })[];
}

interface Progress {
  status: string;
  /** It may quote the player's code. */
  fault?: string;
  isPending: boolean;
}

export function ladderPath({ name }: Assignment): string {
  return `${assignmentPath(name)}/ladder`;
}

/** The games that this person may watch. */
export function watchableBy({ assignment, field }: Ladder, { id, role }: Member): LadderGame[] {
  const { byId } = field;
  const entries = role === "staff" ? [...byId.values()] : [byId.get(entrantIdOf(assignment, id))];
  return entries.flatMap((entry) => [...(entry?.games ?? [])]).filter(({ hasReplay }) => hasReplay);
}

export function viewFor(ladder: Ladder, member: Member): LadderView {
  const { assignment, table, field } = ladder;
  const { entries = [], games = [], standings = [] } = table ?? {};
  const indexes = new Map(entries.map(({ id }, index) => [id, index]));
  const named = standings.map((standing) => {
    const { name, alias } = entries[indexes.get(standing.id)!]!;
    return { ...standing, name, alias: ladderMode(assignment) === "names" ? undefined : alias };
  });
  const shown = publicView(entries, games, named, []);
  const isStaff = member.role === "staff";
  const ownId = entrantIdOf(assignment, member.id);
  const privately = <Item>(list: Item[] = []): (Item | undefined)[] =>
    standings.map(({ id }) => (isStaff || id === ownId ? list[indexes.get(id)!] : undefined));
  const view: LadderView = {
    ...shown,
    ...{ roundRobin: false, standsAlone: false, featured: [], held: {} },
    title: `${assignment.pack.outline.title} ladder`,
    games: Object.fromEntries(games.map(({ number }, index) => [number, shown.games[index]!])),
    scouting: privately(table?.scouting).map((report) => report ?? null),
    highlights: privately(table?.highlights).map((picks = []) =>
      picks.map(({ game, billing }): Billed => [(game as (typeof games)[0]).number, billing]),
    ),
    folder: `${ladderPath(assignment)}/replays/`,
    files: Object.fromEntries(
      watchableBy(ladder, member).map(({ number }) => [number, String(number)]),
    ),
  };
  const progress = (entry: Entry): Progress => {
    const { wins = 0, losses = 0, draws = 0 } = standings[placeOf(entry) ?? -1] ?? {};
    return progressOf(entry, wins + losses + draws);
  };
  function placeOf(entry: Entry): number | undefined {
    return table?.ratings.has(entry) ? standings.findIndex(({ id }) => id === entry.id) : undefined;
  }

  if (isStaff) {
    const students = [...field.byId.values()].filter(({ landmark }) => !landmark);
    const owners = students.map((one) => ({ alias: one.alias!, name: one.name, ...progress(one) }));
    return { ...view, owners: owners.sort((a, b) => a.name.localeCompare(b.name, "en")) };
  }
  const latest = assignment.attemptsOf(member.id).at(-1);
  const entry = field.byId.get(ownId);
  if (!latest) return { ...view, own: { status: "Hand in to join the ladder.", isPending: false } };
  if (entry?.attempt !== latest)
    return {
      ...view,
      own: { status: `Attempt ${latest.number} is about to play.`, isPending: true },
    };
  return { ...view, own: { ...progress(entry), place: placeOf(entry) } };
}

function progressOf(entry: Entry, rankedGames: number): Progress {
  const attempt = `Attempt ${entry.attempt!.number}`;
  if (entry.problem) {
    const status = `${attempt} is not on the ladder, because its player does not load.`;
    return { status, fault: entry.problem, isPending: false };
  }
  const [first] = forfeitsOf(entry);
  const fault = first && `It forfeited game ${first.number}: ${first.forfeit!.reason}`;
  const isPending = wantsGames(entry) || rankedGames < Math.min(entry.games.size, GAMES_EACH);
  const status = isPending
    ? `${attempt} has played ${rankedGames} of its ${GAMES_EACH} games. The rest follow as soon as the site has time and an opponent.`
    : `${attempt} has played ${plural(rankedGames, "game")}.${isWithdrawn(entry) ? ` ${WITHDRAWN}` : ""}`;
  return { status, fault, isPending };
}
