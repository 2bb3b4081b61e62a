import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onExit } from "signal-exit";
import { UserError } from "../errors.js";
import { appendToFile, makeFolder } from "./atomic.js";
import { removeDrafts } from "./drafts.js";
import { isPresent, presencesIn, startPresence } from "./presence.js";

const CLAIM_PREFIX = ".lock-";
const ATTEMPTS = 5;
const BRIEF_MS = 30_000;

export class FolderInUseError extends UserError {}

export interface LockOptions {
  /** The user did not ask for this run and it will soon end, so others wait and are not refused. */
  brief?: boolean;
}

export interface FolderLock {
  release(): void;
}

/** Makes `folder` if need be and takes it for this run, or refuses while another run has it. */
export async function lockFolder(folder: string, { brief }: LockOptions = {}): Promise<FolderLock> {
  makeFolder(folder);
  removeDrafts(folder);
  const { name: claim, end } = await startPresence(CLAIM_PREFIX);
  const withdraw = (): void => rmSync(join(folder, claim), { force: true });
  // With a listener in place, a Ctrl-C also waits for the write in hand to end.
  const stopWatching = onExit(withdraw);
  const release = (): void => {
    stopWatching();
    withdraw();
    end();
  };

  // Two runs that start together see each other, so both step back for a random moment.
  const patienceEnds = Date.now() + BRIEF_MS;
  for (let attempt = 0; attempt < ATTEMPTS;) {
    appendToFile(join(folder, claim), brief ? "brief" : "");
    const rival = await liveRival(folder, claim);
    if (!rival) return { release };
    if (!rival.isBrief || Date.now() > patienceEnds) attempt++;
    withdraw();
    await sleep(Math.random() * 100);
  }
  release();
  throw new FolderInUseError(
    `Another Gradebox run is using ${folder}. Wait for it to end, or choose another folder.`,
  );
}

/** Runs `work` while holding the folder's lock. */
export async function withFolderLock<Result>(
  folder: string,
  work: () => Promise<Result>,
  options?: LockOptions,
): Promise<Result> {
  const lock = await lockFolder(folder, options);
  try {
    return await work();
  } finally {
    lock.release();
  }
}

async function liveRival(folder: string, own: string): Promise<{ isBrief: boolean } | undefined> {
  for (const claim of presencesIn(folder, CLAIM_PREFIX).filter((name) => name !== own)) {
    const isBrief = !!statSync(join(folder, claim), { throwIfNoEntry: false })?.size;
    if (await isPresent(claim)) return { isBrief };
    rmSync(join(folder, claim), { force: true });
  }
  return undefined;
}
