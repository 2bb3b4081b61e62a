import { command, Scout, scoutingText, UserError } from "gradebox";
import { asFolder, findContestant } from "../referee/contestants.js";
import { replayOf } from "../referee/game.js";
import { Battle, otherSeat, SEATS, type Pair } from "../rules/battle.js";
import { playSeries } from "./series.js";
import { logOf, logText, summarise, summaryText } from "./summary.js";

/** Enough to pay for a cold sandbox, and few enough to keep every core busy. */
const GAMES_PER_TASK = 100;
const MOST_LOGGED_GAMES = 1_000;

export const simulate = command({
  description: "play games between two players, and count wins and shots",
  flags: {
    games: { kind: "number", min: 1, max: 100_000, default: 200, description: "games to play" },
    player: {
      kind: "text",
      value: "name",
      description: "a built-in player in place of [dir] (with neither: lines)",
    },
    against: {
      kind: "text",
      value: "name",
      default: "density",
      description: "a folder, or random, hunt, parity, lines or density",
    },
    log: { kind: "switch", description: "list every shot and its result" },
    html: {
      kind: "text",
      value: "file",
      writes: "page",
      description: "write a page that replays the first game",
    },
  },
  async run(context) {
    const { flags, folder, seed } = context;
    if (folder !== undefined && flags.player !== undefined)
      throw new UserError("Give a folder or --player, not both. The opponent is --against.");
    if (flags.log && flags.games > MOST_LOGGED_GAMES)
      throw new UserError(`--log lists up to ${MOST_LOGGED_GAMES} games. Ask for fewer --games.`);
    const ownName = folder === undefined ? (flags.player ?? "lines") : asFolder(folder);
    const own = await findContestant(context, ownName);
    const rival = await findContestant(context, flags.against);
    const names: Pair<string> = [own.name, rival.name + (rival.name === own.name ? " (2)" : "")];

    const plans = Array.from({ length: Math.ceil(flags.games / GAMES_PER_TASK) }, (_, task) => {
      const from = task * GAMES_PER_TASK;
      const games = Math.min(GAMES_PER_TASK, flags.games - from);
      return { seed, names, from, games, recordBelow: flags.log ? flags.games : 1 };
    });
    const series = await context.runEach(playSeries, [own, rival], plans, ({ games }) => games);
    const outcomes = series.flat();
    if (flags.html !== undefined) {
      const battle = new Battle(outcomes[0]!.record!);
      const result = `${names[battle.winner!]} beat ${names[otherSeat(battle.winner!)]}.`;
      await context.writeReplay(flags.html, replayOf(battle), names, { result });
    }

    const players = SEATS.map((seat) => summarise(names[seat], seat, outcomes));
    const logs = flags.log ? outcomes.map(logOf) : [];
    const games = outcomes.map(({ first, winner, shots }, game) => ({
      first,
      winner,
      shots,
      log: logs[game],
    }));
    const [scout, rivalScout] = SEATS.map(
      (seat) => new Scout(outcomes.map(({ facts }) => facts[seat])),
    );
    const scouting = scout!.report(rivalScout)!;
    const text = [
      ...logs.map((log, game) => logText(log, game, names)),
      summaryText(players, games.length, seed),
      "",
      scoutingText(scouting, ...names),
    ].join("\n");
    return { json: { formatVersion: 1, seed, players, games, scouting }, text };
  },
});
