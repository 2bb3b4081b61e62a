import { spawnSync } from "node:child_process";

const TRIAL = "--unshare-pid --unshare-net --ro-bind / / --proc /proc true";

/** Found without Gradebox's own probe, so that a fault in that fails the tests and skips none. */
export const hasBubblewrap = spawnSync("bwrap", TRIAL.split(" ")).status === 0;
