import {
  appendFileSync,
  chmodSync,
  closeSync,
  cpSync,
  fsyncSync,
  existsSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { newDraftIn } from "./drafts.js";
import { isHeldOpen, WriteError } from "./write-error.js";

export interface WriteOptions {
  /** Waits for the disk, which is slow. For what could not be made again after a power cut. */
  durable?: boolean;
  /** Without this, a file keeps the permissions that it has. */
  executable?: boolean;
  /** Only its user can read the new file. */
  isPrivate?: boolean;
}

/** The default home of marks and secret seeds. It is made with a .gitignore, which a user may delete. */
const RESULTS_FOLDER = "gradebox-out";

/** Two seconds in all. A virus scanner or a sync client lets go of a file sooner than that. */
const RENAME_PAUSES_MS = [10, 40, 150, 300, 500, 1000];
const MOST_DRAFTS = 10;

/**
 * Writes a file, and any folders above it, so that a reader finds the old one or the new.
 * It throws a WriteError unless every byte was written.
 */
export function writeAtomically(
  path: string,
  content: string | Buffer,
  options: WriteOptions = {},
): void {
  makeFolder(dirname(path), path);
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    // A pipe or a device, such as /dev/stdout, must stay what it is.
    if (old && !old.isFile()) writeFileSync(path, content);
    else replaceFile(old ? realpathSync(path) : path, content, old?.mode, options);
  } catch (error) {
    throw new WriteError(path, error);
  }
}

/** Adds to a journal, whose reader must pass over a last line that was cut short. */
export function appendToFile(path: string, text: string, { durable = false } = {}): void {
  try {
    const file = openSync(path, "a");
    try {
      appendFileSync(file, text);
      if (durable) fsyncSync(file);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    throw new WriteError(path, error);
  }
}

/** Copies a file or a folder into a draft, which the caller discards if this throws. */
export function copyIntoDraft(from: string, to: string, filter?: (path: string) => boolean): void {
  makeFolder(dirname(to), to);
  try {
    cpSync(from, to, { recursive: true, dereference: true, filter });
  } catch (error) {
    throw new WriteError(to, error);
  }
}

/** Makes a folder and those above it. A failure names `purpose`, the path that the user knows. */
export function makeFolder(folder: string, purpose = folder): void {
  try {
    const steps = resolve(folder).split(sep);
    const results = steps.slice(0, steps.lastIndexOf(RESULTS_FOLDER) + 1).join(sep);
    const isFirstUse = results !== "" && !existsSync(results);
    // Given a relative path, Node loops for ever here if the current folder has been deleted.
    mkdirSync(resolve(folder), { recursive: true });
    if (isFirstUse) writeFileSync(join(results, ".gitignore"), "*\n");
  } catch (error) {
    throw new WriteError(purpose, error);
  }
}

// write-file-atomic and atomically both ignore a short write. writeFileSync writes on until it fails.
function replaceFile(
  path: string,
  content: string | Buffer,
  oldMode: number | undefined,
  { durable = false, executable = false, isPrivate = false }: WriteOptions,
): void {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const mode = (executable ? 0o777 : 0o666) & (isPrivate ? 0o700 : 0o777);
  for (let attempt = 1; ; attempt++) {
    const draft = newDraftIn(dirname(path));
    try {
      writeFileSync(draft, bytes, { flush: durable, mode });
      if (!executable && oldMode !== undefined && statSync(draft).mode !== oldMode) {
        chmodSync(draft, oldMode);
      }
      renamePatiently(draft, path);
      break;
    } catch (error) {
      rmSync(draft, { force: true });
      // Another run may have removed the draft, taking it for that of a killed one.
      const isGone = (error as NodeJS.ErrnoException).code === "ENOENT";
      if (!isGone || attempt === MOST_DRAFTS) throw error;
    }
  }
  if (durable) flushFolder(dirname(path));
}

/** A new file's name is in its folder, which a power cut could otherwise put back as it was. */
function flushFolder(path: string): void {
  try {
    const folder = openSync(path, "r");
    try {
      fsyncSync(folder);
    } finally {
      closeSync(folder);
    }
  } catch {
    // Windows and some network disks cannot flush a folder.
  }
}

export function renamePatiently(from: string, to: string): void {
  for (const pause of RENAME_PAUSES_MS) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (!isHeldOpen(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  renameSync(from, to);
}
