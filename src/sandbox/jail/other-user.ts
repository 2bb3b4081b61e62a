// For a hosted container that allows no namespaces. Only the rights of files confine the command.
import { existsSync } from "node:fs";
import { UserError } from "../../base/errors.js";
import { folderJail } from "./folder-jail.js";
import { pidsIn, sampleOf } from "./processes.js";
import { claimUser, isRoot } from "./spare-user.js";
import { hasMark, userMark } from "./tracker.js";
import type { Jail } from "./types.js";

/** What a run left here could be read by the next one. */
const SHARED_FOLDERS = ["/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock"];

/** A user who has processes already is passed over, so that all that a run kills is its own. */
function isUnused(id: number): boolean {
  return !pidsIn("/proc").some((pid) => hasMark(pid, userMark(id)) && sampleOf("/proc", pid));
}

export async function otherUserJail(): Promise<Jail> {
  if (process.platform !== "linux" || !isRoot()) {
    throw new UserError(
      "Students' code must run as another user here, which only root on Linux can arrange. Run the grader as root, or where bubblewrap works.",
    );
  }
  return folderJail("other-user", async () => {
    const { id, wrapper, release } = await claimUser("other-user", isUnused);
    const sharedFolders = SHARED_FOLDERS.filter((path) => existsSync(path));
    return { wrapper, owner: id, sharedFolders, release };
  });
}
