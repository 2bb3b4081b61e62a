// Chooses the strongest jail that works on this machine.
import { messageOf, UserError } from "../../base/errors.js";
import { bubblewrapJail } from "./bubblewrap.js";
import { explainNoJail } from "./cures.js";
import { folderJail } from "./folder-jail.js";
import { otherUserJail } from "./other-user.js";
import { findProgram } from "./paths.js";
import { seatbeltJail } from "./seatbelt.js";
import type { Jail, JailPolicy } from "./types.js";

const PROBE_LIMITS = { seconds: 60, memoryMb: 512, processes: 16, diskMb: 16, outputMb: 1 };

let systemJail: Promise<Jail> | undefined;

export async function openJail(policy: JailPolicy): Promise<Jail> {
  try {
    return await (systemJail ??= openSystemJail());
  } catch (error) {
    if (policy === "if-possible") return folderJail("none", () => ({}));
    if (policy === "other-user") return probed(await otherUserJail());
    throw new UserError(explainNoJail(messageOf(error)));
  }
}

async function openSystemJail(): Promise<Jail> {
  if (process.platform === "darwin") return probed(await seatbeltJail());
  const path = process.platform === "linux" && findProgram("bwrap");
  // No probe can run, so there is no complaint to pass on.
  if (!path) throw new Error();
  return probed(bubblewrapJail({ path, canSize: true })).catch((error: unknown) => {
    if (!messageOf(error).includes("--size")) throw error;
    return probed(bubblewrapJail({ path, canSize: false }));
  });
}

/** Gives the jail back if Node starts in it. */
async function probed(jail: Jail): Promise<Jail> {
  const { code, output } = await jail.start({
    files: {},
    packages: {},
    tools: [],
    command: () => ({ line: "node --version" }),
    limits: PROBE_LIMITS,
  }).ended;
  if (code === 0 && output.includes(process.version)) return jail;
  throw new UserError(
    `Students' code cannot start ${process.execPath}. Install Node where every user can read it. The attempt printed: ${output.trim()}`,
  );
}
