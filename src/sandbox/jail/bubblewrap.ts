// Linux's jail. All that a run can write lies in memory, in file systems that end with the run.
// Gradebox reaches them through /proc, so there is no scratch folder to leave behind.
import * as fs from "node:fs";
import { release } from "node:os";
import { basename, join } from "node:path";
import { UserError } from "../../base/errors.js";
import { packageRoot } from "../../base/installation.js";
import { quoted } from "../../base/text/command-line.js";
import { INNER_USER, startBwrap } from "./bwrap.js";
import { backstops, MB, placesIn, type Cell, type ShellCommand } from "./cell.js";
import { fileSystemBytes } from "./disk.js";
import {
  DEVICES,
  LIBRARY_FOLDERS,
  mount,
  PROGRAM_FOLDERS,
  showEntry,
  systemMounts,
} from "./mounts.js";
import { SYSTEM_PATH } from "./paths.js";
import { offerToKernel, pidsIn, sampleOf } from "./processes.js";
import { PACKAGE_CACHES } from "./run-folder.js";
import { claimUser, isRoot } from "./spare-user.js";
import type { Jail, JailRequest } from "./types.js";
import { WatchedRun } from "./watched-run.js";

const FOLDER = "/gradebox-jail";
const BIN = join(FOLDER, "bin");
const SHARED_FOLDERS = ["/tmp", "/var/tmp", "/dev/shm", "/var/run/postgresql"];
const USER = "student";
/** Room in the file system for the project and the cache, which `diskMb` does not count. */
const GIVEN_FILES_MB = 1024;

export interface Bubblewrap {
  path: string;
  /** Before version 0.7, the watchdog alone bounds the file systems. */
  canSize: boolean;
}

export function bubblewrapJail(bwrap: Bubblewrap): Jail {
  const env = { PATH: `${BIN}:${SYSTEM_PATH}`, USER, LOGNAME: USER, TMPDIR: "/tmp" };
  return {
    kind: "bubblewrap",
    hasOwnNetwork: true,
    start: (request) =>
      new WatchedRun(
        { folder: FOLDER, env, open: (command) => openCell(bwrap, request, command) },
        request,
      ),
  };
}

function isOpenToAll(path: string): boolean {
  return (fs.lstatSync(path).mode & 0o004) !== 0;
}

/** A mount needs a folder to lie on. These are the empty folders that Vite itself would make. */
function canMountOn(path: string): boolean {
  try {
    fs.mkdirSync(path, { recursive: true });
    return fs.lstatSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Shows a real folder, less its `caches`. One mount is quickest, but cannot always be used. */
function showFolder(real: string, shown: string, caches: string[] = []): string[] {
  const isReadable = !isRoot() || isOpenToAll(real);
  if (isReadable && caches.every((name) => canMountOn(join(real, name))))
    return mount("--ro-bind", real, shown);
  const names = fs.readdirSync(real).filter((name) => !caches.includes(name));
  if (isRoot() && !names.every((name) => isOpenToAll(join(real, name)))) {
    throw new UserError(
      `Students' code does not run as root, and cannot read ${real}. Run: chmod -R a+rX ${quoted(real)}`,
    );
  }
  return [
    ...["--dir", shown, "--tmpfs", shown],
    ...names.flatMap((name) => showEntry(join(real, name), join(shown, name))),
    ...caches.flatMap((name) => ["--dir", join(shown, name)]),
    ...["--remount-ro", shown],
  ];
}

/** Puts this Node on the path, with the npm that came with it. */
function nodeCommands(): string[] {
  const npm = join(process.execPath, "../../lib/node_modules/npm");
  const node = mount("--symlink", process.execPath, join(BIN, "node"));
  if (!fs.existsSync(npm)) return node;
  return [
    ...[...node, "--ro-bind", npm, join(FOLDER, "npm")],
    ...["npm", "npx"].flatMap((name) => [
      "--symlink",
      `../npm/bin/${name}-cli.js`,
      join(BIN, name),
    ]),
  ];
}

/** The arguments that build the jail's files, and the file systems in it that can be written. */
function mountsFor(
  { canSize }: Bubblewrap,
  { packages, tools, limits, cache }: JailRequest,
): { args: string[]; writable: string[] } {
  const size = canSize ? ["--size", String(Math.ceil(limits.diskMb + GIVEN_FILES_MB) * MB)] : [];
  const installed = Object.entries(packages)
    .map(([path, real]) => ({
      real: fs.realpathSync(real),
      shown: join(placesIn(FOLDER).project, path),
      caches: basename(path) === "node_modules" ? PACKAGE_CACHES : [],
    }))
    .sort((a, b) => a.shown.length - b.shown.length);
  const caches = installed.flatMap(({ shown, caches }) => caches.map((name) => join(shown, name)));
  const secrets = [packageRoot, ...installed.map(({ real }) => real), cache?.folder ?? "/"];
  const args = [
    ...[...size, "--tmpfs", "/", "--proc", "/proc", ...DEVICES, "--dir", "/etc"],
    ...SHARED_FOLDERS.flatMap((path) => ["--dir", path, "--chmod", "1777", path]),
    ...systemMounts(
      [...LIBRARY_FOLDERS, ...PROGRAM_FOLDERS],
      tools.flatMap((path) => showFolder(fs.realpathSync(path), path)),
      secrets,
    ),
    ...[...nodeCommands(), "--dir", placesIn(FOLDER).project],
    ...installed.flatMap(({ real, shown, caches }) => showFolder(real, shown, caches)),
    ...caches.flatMap((path) => [...size, "--perms", "0777", "--tmpfs", path]),
    ...["--chdir", placesIn(FOLDER).project],
  ];
  return { args, writable: ["/", ...caches] };
}

function writeSettings(root: string, id: number): void {
  const settings = {
    passwd: `${USER}:x:${id}:${id}::${placesIn(FOLDER).home}:/bin/sh\n`,
    group: `${USER}:x:${id}:\n`,
    hosts: "127.0.0.1 localhost gradebox\n::1 localhost\n",
    "nsswitch.conf": "passwd: files\ngroup: files\nhosts: files\n",
  };
  for (const [name, text] of Object.entries(settings)) {
    fs.writeFileSync(join(root, "etc", name), text);
    fs.chmodSync(join(root, "etc", name), 0o644);
  }
}

/** Before Linux 5.14, the limit on threads counts the user's threads outside the jail too. */
function countsThreadsByNamespace(): boolean {
  return release().localeCompare("5.14", "en", { numeric: true }) >= 0;
}

async function openCell(
  bwrap: Bubblewrap,
  request: JailRequest,
  { line, env }: ShellCommand,
): Promise<Cell> {
  const { args, writable } = mountsFor(bwrap, request);
  const user = isRoot() ? await claimUser("bubblewrap") : undefined;
  const { child, firstPid, kill } = startBwrap(bwrap.path, {
    mounts: args,
    // The shell says that the jail is built, and waits for the project's files to be written.
    prelude: `${backstops(request.limits, user !== undefined || countsThreadsByNamespace())}
      echo >&2; read -r _ || exit; exec </dev/null 2>&1`,
    command: [...(user?.wrapper ?? []), "/bin/sh", "-c", line],
    env,
    stdio: ["pipe", "pipe", "pipe"],
    // In a session of its own, the command cannot reach Gradebox's terminal or process group.
    detached: true,
  });
  let complaint = "";
  const closed = new Promise((resolve) => child.on("close", resolve));
  child.on("error", (error) => (complaint += error.message));
  const isBuilt = new Promise<boolean>((resolve) => {
    child.stderr!.on("data", (chunk: Buffer) => {
      complaint = (complaint + String(chunk)).slice(0, 2_000);
      if (/(^|\n)\n$/.test(complaint)) resolve(true);
    });
    void closed.then(() => resolve(false));
  });

  const held: number[] = [];
  /** A path that leads to a folder of the jail's, even when its last process has gone. */
  function hold(path: string): string {
    held.push(fs.openSync(`/proc/${firstPid()}/root${path}`, "r"));
    return `/proc/self/fd/${held.at(-1)}`;
  }
  async function remove(): Promise<void> {
    kill();
    child.stdout!.resume();
    await closed;
    user?.release();
    await Promise.all(held.map((fd) => new Promise((resolve) => fs.close(fd, resolve))));
  }

  try {
    if (!(await isBuilt)) throw new Error(complaint.trim());
    offerToKernel(firstPid()!);
    const proc = hold("/proc");
    const fileSystems = writable.map(hold);
    writeSettings(fileSystems[0]!, user?.id ?? INNER_USER);
    return {
      folder: join(fileSystems[0]!, FOLDER),
      owner: user?.id,
      async run(onOutput): Promise<number> {
        child.stdout!.on("data", onOutput);
        child.stdin!.end("\n");
        await closed;
        if (child.exitCode === null) throw new Error(`it was ended by ${child.signalCode}`);
        return child.exitCode;
      },
      processes: () => pidsIn(proc).flatMap((each) => sampleOf(proc, each) ?? []),
      diskBytes: () => fileSystems.reduce((sum, path) => sum + fileSystemBytes(path), 0),
      kill,
      remove,
    };
  } catch (error) {
    await remove();
    throw error;
  }
}
