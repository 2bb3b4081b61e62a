// macOS's jail, which has not been tried on a Mac. Whatever its profile does not allow is denied.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { folderJail } from "./folder-jail.js";
import type { Jail } from "./types.js";

const SYSTEM_FOLDERS = ["/bin", "/usr/bin", "/usr/lib", "/System/Library"];

/** Paths go in as parameters, so that none can be read as part of the profile. */
export function seatbeltCommand(folder: string, readable: string[]): string[] {
  const profile = `(version 1)
    (deny default)
    (allow process-exec process-fork sysctl-read file-read-metadata)
    (allow signal process-info* (target same-sandbox))
    (allow file-read* (literal "/") ${readable.map((_, n) => `(subpath (param "READ${n}"))`).join(" ")})
    (allow file-read* file-write* (subpath (param "RUN")) (literal "/dev/null"))`;
  const parameters = [`RUN=${folder}`, ...readable.map((path, n) => `READ${n}=${path}`)];
  return ["/usr/bin/sandbox-exec", "-p", profile, ...parameters.flatMap((each) => ["-D", each])];
}

export function seatbeltJail(): Promise<Jail> {
  return folderJail("sandbox-exec", (folder, { packages, tools }) => {
    const given = [join(process.execPath), ...Object.values(packages), ...tools];
    const readable = [...SYSTEM_FOLDERS, ...given.map((path) => realpathSync(path))];
    return { wrapper: seatbeltCommand(folder, readable) };
  });
}
