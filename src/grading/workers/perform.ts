import { TooLong, UserError } from "../../base/errors.js";
import type { Failure } from "../../base/failure.js";
import { isFactsOfSeats } from "../../checks/games/facts.js";
import type { Game, PlayOptions } from "../../checks/games/game.js";
import { packReplay } from "../../checks/games/packed-replay.js";
import type { Replay } from "../../checks/games/replay.js";
import type { SandboxedEntrant } from "../../sandbox/host/entrant.js";
import { StudentFault } from "../../sandbox/host/fault.js";
import type { Entrant } from "../../sandbox/host/types.js";
import { describeGraderError } from "../assignment/grader.js";
import type { LoadedAssignment } from "../submission/loaded-assignment.js";
import { findIdleChecks } from "../submission/probe.js";
import { runChecks } from "../submission/run-checks.js";
import { surveySet } from "../submission/survey.js";
import { despiteThrowingLines } from "../submission/throwing-lines.js";
import type { Job, JobOutput, MatchOutcome } from "./jobs.js";

/** Does one job in this process. Whatever it throws is a UserError that blames no student. */
export async function perform(assignment: LoadedAssignment, job: Job): Promise<unknown> {
  try {
    switch (job.kind) {
      case "checks":
        return await runChecks(assignment, job);
      case "record":
        return await record(assignment, job);
      case "survey":
        return await surveySet(assignment, job.id);
      case "probe":
        return await findIdleChecks(assignment, job.seed);
      case "admit":
        return await admit(assignment, job);
      case "match":
        return await (job.record === "if-quick" ? playAndPack : playMatch)(assignment, job);
      case "task":
        return await runTask(assignment, job);
    }
  } catch (error) {
    if (error instanceof TooLong) return { checks: [], notes: [], holds: [], isTooLong: true };
    if (error instanceof UserError) throw error;
    if (error instanceof StudentFault) throw new UserError(inOneLine(error.failure));
    throw new UserError(`The grader failed. ${describeGraderError(error, assignment.pack.grader)}`);
  } finally {
    assignment.clear();
  }
}

function inOneLine({ reason, location }: Failure): string {
  const place = location ? ` (${location.file}:${location.line})` : "";
  return reason.replace(/\s+/g, " ").slice(0, 300) + place;
}

function gameOf({ grader, pack }: LoadedAssignment): Game {
  if (grader.definition.game) return grader.definition.game;
  throw new UserError(`${pack.outline.title} has no game, so it cannot hold a tournament.`);
}

async function record(
  assignment: LoadedAssignment,
  { sources }: Job<"record">,
): Promise<JobOutput<"record">> {
  const checkIds = assignment.pack.outline.checks
    .filter(({ hidden, slow, kind }) => !hidden && !slow && kind !== "test")
    .map(({ id }) => id);
  const answers = new Map<string, string>();
  const { checks } = await runChecks(
    assignment,
    { sources, checkIds, seeds: { public: 1, hidden: 1 } },
    answers,
  );
  const broken = checks.find(({ status }) => status !== "passed");
  if (broken)
    throw new UserError(
      `The solution must pass every check, but not so "${broken.title}". ${broken.message}`,
    );
  return Object.fromEntries(answers);
}

async function admit(
  assignment: LoadedAssignment,
  { sources }: Job<"admit">,
): Promise<JobOutput<"admit">> {
  const entrant = await assignment.enterWarm("entrant", sources);
  try {
    const { player } = gameOf(assignment);
    despiteThrowingLines([entrant], ([loadable]) => loadable!.open(player, { seed: 0 }).audit());
    return { problem: null };
  } catch (error) {
    if (error instanceof StudentFault) return { problem: inOneLine(error.failure) };
    throw error;
  }
}

async function playAndPack(assignment: LoadedAssignment, job: Job<"match">): Promise<MatchOutcome> {
  const record = gameOf(assignment).recordsQuickly === true;
  const { replay, ...outcome } = await playMatch(assignment, { ...job, record });
  return { ...outcome, packedReplay: replay && packReplay(replay) };
}

async function playMatch(assignment: LoadedAssignment, job: Job<"match">): Promise<MatchOutcome> {
  const { seats, seed } = job;
  const record = job.record === true;
  const entrants: [SandboxedEntrant, SandboxedEntrant] = [
    await assignment.enterWarm("seat 0", seats[0]),
    await assignment.enterWarm("seat 1", seats[1]),
  ];
  let replaySoFar: (() => Replay) | undefined;
  // V8 puts a closure that is written straight into a property in its old space. This one would
  // then keep every finished game in memory until the next full collection.
  const recordSoFar: PlayOptions["recordSoFar"] = (given) => void (replaySoFar = given);
  const options: PlayOptions = record ? { seed, record, recordSoFar } : { seed, record };
  try {
    const { winner, moves, scores, facts, replay } = despiteThrowingLines(entrants, (loadable) =>
      gameOf(assignment).play(loadable, options),
    );
    if (![0, 1, null].includes(winner) || !Number.isFinite(moves)) {
      throw new Error(`A game must return "winner" (0, 1 or null) and "moves" (a number).`);
    }
    if (facts !== undefined && !isFactsOfSeats(facts)) {
      throw new Error(
        `A game's "facts" are a pair, one for each seat, of { counts, measures, maps }. Each figure is a finite number, and each cell of a map is from 0 to 1.`,
      );
    }
    return { winner, moves, scores, facts, replay: record ? replay : undefined };
  } catch (error) {
    if (!(error instanceof StudentFault)) throw error;
    const seat = error.entrant === entrants[0] ? 0 : 1;
    const forfeit = {
      seat,
      reason: inOneLine(error.failure),
      overran: error.event.kind === "overran",
      kind: error.event.kind,
      method: error.method,
    } as const;
    return { winner: seat === 0 ? 1 : 0, moves: 0, forfeit, replay: replaySoFar?.() };
  }
}

async function runTask(
  assignment: LoadedAssignment,
  { name, submissions, input }: Job<"task">,
): Promise<unknown> {
  const entrants: Entrant[] = [];
  for (const sources of submissions)
    entrants.push(await assignment.enterWarm(`entrant ${entrants.length}`, sources));
  return assignment.grader.definition.tasks![name]!(entrants, input as never);
}
