import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../base/errors.js";
import {
  firstFormat,
  isListOf,
  isRecord,
  readStored,
  writeStored,
} from "../base/storage/stored.js";
import { isFactsOfSeats } from "../checks/games/facts.js";
import type { Competitor, GameOutcome, PlayedGame } from "./types.js";

/** All that is needed to play any game of a finished tournament again. */
export interface Archive {
  /** A reference that finds the assignment from any working folder. */
  assignment: string;
  entrants: Competitor[];
  games: PlayedGame[];
}

function isTextByName(value: unknown): boolean {
  return isRecord(value) && Object.values(value).every((text) => typeof text === "string");
}

function isCompetitor({ id, name, alias = "", sources }: Record<string, unknown>): boolean {
  return (
    isTextByName({ id, name, alias }) &&
    isRecord(sources) &&
    [sources.files, sources.entries, sources.problems].every(isTextByName)
  );
}

function isPairOf(value: unknown, test: (item: unknown) => boolean): boolean {
  return Array.isArray(value) && value.length === 2 && value.every(test);
}

export function isOutcome(value: unknown): value is GameOutcome {
  if (!isRecord(value)) return false;
  const { winner, moves, scores, forfeit, facts } = value;
  const isSeat = (seat: unknown): boolean => seat === 0 || seat === 1;
  return (
    (winner === null || isSeat(winner)) &&
    typeof moves === "number" &&
    (scores === undefined || Array.isArray(scores)) &&
    (facts === undefined || isFactsOfSeats(facts)) &&
    (forfeit === undefined ||
      (isRecord(forfeit) && isSeat(forfeit.seat) && typeof forfeit.reason === "string"))
  );
}

const ARCHIVE = firstFormat<Archive>(({ assignment, entrants, games }) => {
  if (typeof assignment !== "string" || !isListOf(entrants, isCompetitor)) return false;
  const isEntered = (seat: unknown): boolean => typeof seat === "number" && seat in entrants;
  return isListOf(
    games,
    (game) => typeof game.seed === "number" && isPairOf(game.seats, isEntered) && isOutcome(game),
  );
});

const STANDINGS = firstFormat<{ seed: number }>(({ seed }) => Number.isSafeInteger(seed));

const DEFAULT_PARENT = "gradebox-out";

export function defaultFolder(assignmentId: string): string {
  return join(DEFAULT_PARENT, `${assignmentId}-tournament`);
}

/** A tournament keeps its state in a subfolder, so that it can share `out` with `grade`. */
export function stateFolder(out: string): string {
  return join(out, "tournament-state");
}

export function archivePath(out: string): string {
  return join(stateFolder(out), "archive.json");
}

export function writeArchive(out: string, archive: Archive): void {
  writeStored(archivePath(out), ARCHIVE, archive);
}

/** The seed of the tournament that `out` holds, for a run that finds seed.json gone. */
export function earlierSeed(out: string): number | "unknown" | undefined {
  if (!existsSync(join(stateFolder(out), "games.jsonl"))) return undefined;
  try {
    return readStored(join(out, "standings.json"), STANDINGS)?.seed ?? "unknown";
  } catch {
    // The run is about to write the standings again.
    return "unknown";
  }
}

function likelyFolders(): string[] {
  const defaults = existsSync(DEFAULT_PARENT) ? readdirSync(DEFAULT_PARENT) : [];
  return [".", ...defaults.sort().map((name) => join(DEFAULT_PARENT, name))];
}

type Found = Archive & { out: string; game: PlayedGame };

/** The game with this seed or number, from the tournament in `folder`, or else from one near at hand. */
export function findGame(wanted: number, folder?: string): Found {
  const candidates = folder === undefined ? likelyFolders() : [folder];
  const held = candidates.filter((out) => existsSync(archivePath(out)));
  if (held.length === 0) {
    throw new UserError(
      `There is no finished tournament in ${folder ?? "this folder"}. Name its --out folder: gradebox replay ${wanted} <dir>`,
    );
  }
  const archives = held.map((out) => ({ ...readStored(archivePath(out), ARCHIVE)!, out }));
  const matches = (pick: (games: PlayedGame[]) => PlayedGame | undefined): Found[] =>
    archives.flatMap((archive) => {
      const game = pick(archive.games);
      return game && !game.unplayed ? [{ ...archive, game }] : [];
    });
  const [bySeed] = matches((games) => games.find(({ seed }) => seed === wanted));
  if (bySeed) return bySeed;
  const byNumber = matches((games) => games[wanted - 1]);
  if (byNumber.length === 1) return byNumber[0]!;
  throw new UserError(
    byNumber.length > 1
      ? `There is a game ${wanted} in ${byNumber.map(({ out }) => out).join(" and in ")}. Name one: gradebox replay ${wanted} <dir>`
      : `No game played in ${held.join(" or ")} has the number or seed ${wanted}. Take a number from the newest tournament.html, or name another folder.`,
  );
}
