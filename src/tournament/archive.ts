import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.js";
import { firstFormat, isListOf, isRecord, readStored, writeStored } from "../storage/stored.js";
import type { Competitor, PlayedGame } from "./types.js";

/** All that is needed to play any game of a finished tournament again. */
export interface Archive {
  /** A reference that finds the assignment from any working folder. */
  assignment: string;
  entrants: Competitor[];
  games: PlayedGame[];
}

const ARCHIVE = firstFormat<Archive>(
  ({ assignment, entrants, games }) =>
    typeof assignment === "string" &&
    isListOf(entrants, ({ id, sources }) => typeof id === "string" && isRecord(sources)) &&
    isListOf(games, ({ seed }) => typeof seed === "number"),
);

const DEFAULT_PARENT = "gradebox-out";

export function defaultFolder(assignmentId: string): string {
  return join(DEFAULT_PARENT, `${assignmentId}-tournament`);
}

/** Apart from the files of `grade`, so that the two can share a folder and keep their own seeds. */
export function stateFolder(out: string): string {
  return join(out, "tournament-state");
}

function archivePath(out: string): string {
  return join(stateFolder(out), "archive.json");
}

export function writeArchive(out: string, archive: Archive): void {
  writeStored(archivePath(out), ARCHIVE, archive);
}

function likelyFolders(): string[] {
  const defaults = existsSync(DEFAULT_PARENT) ? readdirSync(DEFAULT_PARENT) : [];
  return [".", ...defaults.sort().map((name) => join(DEFAULT_PARENT, name))];
}

/** The game with this seed, from the tournament in `folder`, or else from one near at hand. */
export function findGame(
  seed: number,
  folder?: string,
): Archive & { out: string; game: PlayedGame } {
  const candidates = folder === undefined ? likelyFolders() : [folder];
  const held = candidates.filter((out) => existsSync(archivePath(out)));
  if (held.length === 0) {
    throw new UserError(
      `There is no finished tournament in ${folder ?? "this folder"}. Name its --out folder: gradebox replay ${seed} <dir>`,
    );
  }
  for (const out of held) {
    const archive = readStored(archivePath(out), ARCHIVE)!;
    const game = archive.games.find((each) => each.seed === seed && !each.unplayed);
    if (game) return { ...archive, out, game };
  }
  throw new UserError(
    `No game in ${held.join(" or ")} has the seed ${seed}. Take a seed from the newest tournament.html, or name another folder.`,
  );
}
