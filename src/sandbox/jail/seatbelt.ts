// macOS's jail, which has not been tried on a Mac. Whatever its profile does not allow is denied.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { folderJail } from "./folder-jail.js";
import type { Jail } from "./types.js";

const SYSTEM_FOLDERS = [
  ...["/bin", "/usr/bin", "/usr/lib", "/usr/share", "/System/Library", "/System/Cryptexes"],
  ...["/System/Volumes/Preboot/Cryptexes", "/private/var/select", "/private/var/db/timezone"],
  ...["/private/etc/hosts", "/private/etc/ssl", "/dev/random", "/dev/urandom", "/dev/zero"],
  // Homebrew's Node loads its libraries and OpenSSL's settings from these.
  ...["/opt/homebrew", "/usr/local"].flatMap((prefix) =>
    ["Cellar", "opt", "etc/openssl@3"].map((name) => `${prefix}/${name}`),
  ),
];

/** The last rule that matches decides. Paths are parameters, so none can be read as a rule. */
function profile(readable: number): string {
  const folders = Array.from({ length: readable }, (_, n) => `(subpath (param "READ${n}"))`);
  return `(version 1)
    (deny default)
    (allow process-exec process-fork sysctl-read file-read-metadata)
    ; Without these two rules, the environment of every process of the user's can be read.
    (deny sysctl-read (sysctl-name-prefix "kern.procargs") (sysctl-name-prefix "kern.proc."))
    (deny process-info*)
    (allow signal process-info* (target same-sandbox))
    (allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
    (allow file-read* (literal "/") ${folders.join(" ")})
    (allow file-read* file-write* (subpath (param "RUN")) (literal "/dev/null") (subpath "/dev/fd"))
    (allow network-bind network-inbound (local ip "localhost:*"))
    (allow network-outbound (remote ip "localhost:*"))`;
}

export function seatbeltJail(): Promise<Jail> {
  return folderJail("sandbox-exec", (folder, { packages, tools }) => {
    const given = [process.execPath, ...Object.values(packages), ...tools];
    const npm = join(process.execPath, "../../lib/node_modules/npm");
    // The kernel matches real paths.
    const readable = [...SYSTEM_FOLDERS, npm, ...given.map((path) => realpathSync(path))];
    const parameters = [`RUN=${folder}`, ...readable.map((path, n) => `READ${n}=${path}`)];
    const flags = [...parameters.flatMap((each) => ["-D", each]), "-p", profile(readable.length)];
    return { wrapper: ["/usr/bin/sandbox-exec", ...flags] };
  });
}
