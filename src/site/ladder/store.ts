import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../../base/attempt.js";
import { hashOf } from "../../base/hash.js";
import { writeAtomically } from "../../base/storage/atomic.js";
import { firstFormat, isListOf, readStored, writeStored } from "../../base/storage/stored.js";
import { isOutcome } from "../../tournament/archive.js";
import { recordingScript } from "../../tournament/recordings.js";
import type { Entry, LadderGame } from "./entry.js";

type StoredEntry = Pick<Entry, "key" | "code"> & { games: LadderGame[] };

const FORMAT = firstFormat<StoredEntry>(
  ({ key, code, games }) =>
    [key, code].every((text) => typeof text === "string") &&
    isListOf(
      games,
      (game) => Number.isInteger(game.number) && Array.isArray(game.keys) && isOutcome(game),
    ),
);

/** A small file for each entrant and each replay, so that storing a game costs the same in any class. */
export class LadderStore {
  private readonly folder: string;

  constructor(ladderFolder: string) {
    this.folder = join(ladderFolder, "games");
  }

  /** A damaged file counts as none, since its games can be played again. */
  read(id: string): StoredEntry | undefined {
    return attempt(() => readStored(this.entryPath(id), FORMAT));
  }

  write({ id, key, code, games }: Entry): void {
    const own = [...games].filter(({ keys, challenger }) => keys[challenger] === key);
    writeStored(this.entryPath(id), FORMAT, { key, code, games: own });
  }

  readReplay(game: LadderGame): string | undefined {
    return attempt(() => readFileSync(this.replayPath(game), "utf8"));
  }

  writeReplay(game: LadderGame, packed: string): void {
    writeAtomically(this.replayPath(game), recordingScript(packed));
  }

  remove({ id, games }: Entry): void {
    for (const path of [this.entryPath(id), ...[...games].map((game) => this.replayPath(game))])
      rmSync(path, { force: true });
  }

  keepOnly(entries: readonly Entry[]): void {
    const kept = new Set(
      entries.flatMap(({ id, games }) => [
        this.entryPath(id),
        ...[...games].map((game) => this.replayPath(game)),
      ]),
    );
    for (const name of existsSync(this.folder) ? readdirSync(this.folder) : [])
      if (!kept.has(join(this.folder, name))) rmSync(join(this.folder, name), { force: true });
  }

  private entryPath(id: string): string {
    return join(this.folder, `${hashOf(id)}.json`);
  }

  private replayPath({ number }: LadderGame): string {
    return join(this.folder, `${number}.js`);
  }
}
