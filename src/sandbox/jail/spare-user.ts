// Where Gradebox is root, each run gets a user of its own. The kernel then counts the run's
// processes apart from all others, and lets them signal nothing else.
import { once } from "node:events";
import { createServer } from "node:net";
import { findProgram, SYSTEM_PATH } from "./paths.js";

/** Neither Debian nor systemd gives out these ids, and a container with 65,536 ids has them. */
const FIRST_SPARE_USER = 60_710;
/** A killed Gradebox's cleaner ends every process of its "other-user", so bubblewrap has other ids. */
const RANGES = { "other-user": [0, 70], bubblewrap: [70, 470] } as const;
/** The isolate's workers share this id, as they are limited by their own watchdogs. */
export const WORKER_USER = FIRST_SPARE_USER - 1;

export interface SpareUser {
  id: number;
  /** What `asUser` gives for it. */
  wrapper: string[];
  release(): void;
}

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** A claim is a local socket, so other runs of Gradebox see it, and it ends with this process. */
export async function claimUser(
  kind: keyof typeof RANGES,
  isUnused: (id: number) => boolean = () => true,
): Promise<SpareUser> {
  const [from, to] = RANGES[kind];
  for (let id = FIRST_SPARE_USER + from; id < FIRST_SPARE_USER + to; id++) {
    const wrapper = asUser(id);
    if (!wrapper) throw new Error("setpriv is missing. Install the package util-linux.");
    const claim = createServer((socket) => socket.destroy()).unref();
    const isClaimed = await once(claim.listen(`\0gradebox-user-${id}`), "listening").then(
      () => true,
      () => false,
    );
    if (isClaimed && isUnused(id)) return { id, wrapper, release: () => void claim.close() };
    claim.close();
  }
  throw new Error("every spare user id is taken");
}

/**
 * The words to put before a command so that it runs as this user, and can never be root again.
 * Undefined if the program for that is missing.
 */
export function asUser(id: number): string[] | undefined {
  const setpriv = findProgram("setpriv", SYSTEM_PATH);
  const ids = [`--reuid=${id}`, `--regid=${id}`, "--clear-groups"];
  return setpriv ? [setpriv, ...ids, "--inh-caps=-all", "--no-new-privs"] : undefined;
}
