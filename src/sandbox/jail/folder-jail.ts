// Runs a command in a scratch folder on the disk, for each kind of jail that has no namespaces.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { makeScratch, removeAbandoned } from "../../base/storage/scratch.js";
import { MB, placesIn, type Cell, type ShellCommand } from "./cell.js";
import { bytesOf, countOnChange, entriesIn, entriesOf, type Entry } from "./disk.js";
import { linkPackages } from "./linked-packages.js";
import { startTree, type ProcessTree } from "./process-tree.js";
import { deletedFilesOf } from "./processes.js";
import type { Jail, JailRequest } from "./types.js";
import { WatchedRun } from "./watched-run.js";

const PREFIX = "gradebox-jail-";
const IS_WINDOWS = process.platform === "win32";
/** What Windows needs in order to start programs. */
const WINDOWS_VARIABLES = /^(SystemRoot|SystemDrive|ComSpec|PATHEXT|windir)$/i;

/** What one kind of jail adds to a run. */
export interface Confinement {
  /** Words to put before the command's shell. */
  wrapper?: string[];
  owner?: number;
  /** Folders outside the run's own in which its `owner` can write. */
  sharedFolders?: string[];
  release?(): void;
}

type Confine = (folder: string, request: JailRequest) => Confinement | Promise<Confinement>;

export async function folderJail(kind: Jail["kind"], confine: Confine): Promise<Jail> {
  const parent = fs.realpathSync.native(tmpdir());
  await removeAbandoned(parent, PREFIX, removeTree);
  const scratch = await makeScratch(parent, PREFIX);
  if (kind === "other-user") fs.chmodSync(scratch.path, 0o711);
  const kept = Object.entries(process.env).filter(([name]) => WINDOWS_VARIABLES.test(name));
  const env = {
    ...(Object.fromEntries(kept) as Record<string, string>),
    PATH: dirname(process.execPath) + delimiter + (process.env.PATH ?? ""),
  };
  return {
    kind,
    hasOwnNetwork: false,
    start(request): WatchedRun {
      // Runs in turn get the same path, because jest's cache is keyed by it.
      let slot = 0;
      while (fs.existsSync(join(scratch.path, String(slot)))) slot++;
      const folder = join(scratch.path, String(slot));
      async function open(command: ShellCommand): Promise<Cell> {
        fs.mkdirSync(folder, { mode: 0o700 });
        return openCell(folder, request, command, await confine(folder, request));
      }
      return new WatchedRun({ folder, env, open }, request);
    },
  };
}

/** Node cannot remove a folder that has been locked, or that is deeper than the longest path. */
function removeTree(path: string): void {
  try {
    fs.rmSync(path, { recursive: true, force: true, maxRetries: IS_WINDOWS ? 5 : 0 });
  } catch {
    if (!IS_WINDOWS) spawnSync("/bin/sh", ["-c", 'chmod -R u+rwx "$0"; rm -rf "$0"', path]);
  }
}

function openCell(
  folder: string,
  { packages, limits }: JailRequest,
  command: ShellCommand,
  { wrapper = [], owner, sharedFolders = [], release }: Confinement,
): Cell {
  const { project } = placesIn(folder);
  let tree: ProcessTree | undefined;
  const strays = (): Entry[] => sharedFolders.flatMap((path) => entriesOf(owner, path));
  if (owner !== undefined) fs.chownSync(folder, owner, owner);
  for (const [path, real] of Object.entries(packages)) linkPackages(project, path, real, owner);
  function countBytes(): number {
    const named = [...entriesIn(folder), ...strays()].map(({ stats }) => stats);
    const deleted = (tree?.processes() ?? []).flatMap(({ pid }) => deletedFilesOf(pid));
    return [...named, ...deleted].reduce((sum, stats) => sum + bytesOf(stats), 0);
  }
  return {
    folder,
    owner,
    run(onOutput): Promise<number> {
      tree = startTree(command, { cwd: project, wrapper, owner, limits, onOutput });
      return tree.ended;
    },
    processes: () => tree?.processes() ?? [],
    diskBytes: countOnChange([folder, ...sharedFolders], (limits.diskMb * MB) / 16, countBytes),
    kill: () => tree?.kill(),
    async remove(): Promise<void> {
      [folder, ...strays().map(({ path }) => path)].forEach(removeTree);
      release?.();
    },
  };
}
