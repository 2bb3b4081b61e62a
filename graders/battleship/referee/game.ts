import { deriveSeed, type Game, type Replay } from "gradebox";
import { Battle, SEATS, type BattleRecord, type Pair } from "../rules/battle.js";
import { SEAT_COLORS } from "../colors.js";
import { Captain, player } from "./captain.js";
import { factsOf } from "./facts.js";

/** Referees one game to its end. `onPlaced` is given the battle before its first shot. */
export function fight(captains: Pair<Captain>, onPlaced?: (battle: Battle) => void): Battle {
  for (const captain of captains) captain.newGame();
  const battle = new Battle({
    fleets: [captains[0].placeShips(), captains[1].placeShips()],
    shots: [],
  });
  onPlaced?.(battle);
  while (battle.winner === undefined) captains[battle.toMove].fireAt(battle.target);
  return battle;
}

export function replayOf(battle: Battle): Replay<BattleRecord> {
  const { turns } = battle;
  const series = SEATS.map((seat) => {
    let hits = 0;
    const values = turns.map(
      (turn) => (hits += Number(turn.seat === seat && turn.result.outcome !== "miss")),
    );
    return { label: { seat }, color: SEAT_COLORS[seat], values: [0, ...values] };
  });
  return { frames: turns.length + 1, chart: { title: "Hits", series }, data: battle.record };
}

export const game: Game = {
  player,
  recordsQuickly: true,
  play(seats, { seed, record, recordSoFar }) {
    let soFar = new Battle({ fleets: [[], []], shots: [] });
    recordSoFar?.(() => replayOf(soFar));
    const captains = SEATS.map(
      (seat) => new Captain(seats[seat], { seed: deriveSeed(seed, "seat", seat), games: 1 }),
    );
    const battle = fight(captains as Pair<Captain>, (placed) => (soFar = placed));
    const [first, second] = battle.oceans;
    return {
      winner: battle.winner!,
      moves: first.shots.length + second.shots.length,
      scores: [first.afloat, second.afloat],
      facts: [factsOf(battle, 0), factsOf(battle, 1)],
      replay: record ? replayOf(battle) : undefined,
    };
  },
};
