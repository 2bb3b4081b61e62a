// Says why this machine can make no jail, and how to change that.
import { readFileSync } from "node:fs";
import { attempt } from "../../base/attempt.js";
import { findProgram } from "./paths.js";

export interface Machine {
  platform: NodeJS.Platform;
  hasBwrap: boolean;
  /** The text of one of the system's files, if it exists. */
  read(path: string): string | undefined;
}

function thisMachine(): Machine {
  return {
    platform: process.platform,
    hasBwrap: findProgram("bwrap") !== undefined,
    read: (path) => attempt(() => readFileSync(path, "utf8").trim()),
  };
}

function causeAndCure({ platform, hasBwrap, read }: Machine): string {
  if (platform === "win32")
    return 'Windows has none. Run Gradebox in WSL 2 ("wsl --install"), and install bubblewrap there.';
  if (platform === "darwin")
    return "macOS's sandbox-exec did not work. Run Gradebox outside any other sandbox, or on Linux.";
  if (platform !== "linux") return "Gradebox has none for this system. Run it on Linux.";
  if (!hasBwrap)
    return 'bubblewrap is not installed. Run "sudo apt install bubblewrap", or the like for your system.';
  if (read("/.dockerenv") !== undefined || read("/run/.containerenv") !== undefined)
    return "This container forbids the namespaces that bubblewrap needs. Start it with --privileged, or run Gradebox outside it.";
  if (read("/proc/sys/kernel/apparmor_restrict_unprivileged_userns") === "1")
    return 'AppArmor forbids the user namespaces that bubblewrap needs, as it does on Ubuntu 24.04. Give bwrap an AppArmor profile with "userns", or run "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0".';
  if (read("/proc/sys/kernel/unprivileged_userns_clone") === "0")
    return 'The user namespaces that bubblewrap needs are turned off. Run "sudo sysctl kernel.unprivileged_userns_clone=1".';
  if (read("/proc/sys/user/max_user_namespaces") === "0")
    return 'The user namespaces that bubblewrap needs are turned off. Run "sudo sysctl user.max_user_namespaces=10000".';
  return "bubblewrap did not work. It needs version 0.6 or later, and a system that allows user namespaces.";
}

/** `complaint` is what the probe said, if it got so far as to run. */
export function explainNoJail(complaint: string, machine: Machine = thisMachine()): string {
  return [
    `These tests run students' code as a real program, which needs a jail. ${causeAndCure(machine)}`,
    complaint,
    "On a throwaway machine only, --without-jail runs their code with all of your rights.",
  ]
    .filter((line) => line !== "")
    .join("\n");
}
