import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { appendToFile, writeAtomically } from "../base/storage/atomic.js";
import { removeDrafts } from "../base/storage/drafts.js";

/** A page on `file://` may not fetch a file, but it may run one as a script. */
const [OPENING, CLOSING] = ['gradeboxRecording="', '";\n'];
/** A number at the end marks a draft that a killed run of an earlier release left. */
const FILE_NAME = /^[0-9a-f]{16}\.js(\.\d+)?$/;

/** An index of another format is started afresh, since any game can be recorded again. */
const INDEX_HEADING = "formatVersion 1\n";

export function recordingScript(packed: string): string {
  return OPENING + packed + CLOSING;
}

/** The name depends on the content alone, so it gives nothing away and no cache goes stale. */
function nameOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

/**
 * A published folder with one file for each packed replay. A private index maps the journal's keys
 * to those files, so that a later run records only the games that are missing.
 */
export class Recordings {
  private readonly index: string;
  private hasIndex: boolean;
  private readonly names = new Map<string, string>();

  constructor(
    private readonly folder: string,
    stateFolder: string,
  ) {
    this.index = join(stateFolder, "replays.txt");
    const text = existsSync(this.index) ? readFileSync(this.index, "utf8") : "";
    this.hasIndex = text.replace("\r", "").startsWith(INDEX_HEADING);
    if (!this.hasIndex) return;
    for (const [, key, name] of text.matchAll(/^(\S+) ([0-9a-f]{16})\r?$/gm)) {
      this.names.set(key!, name!);
    }
  }

  /** The name of the game's file, without its extension, if that file is there and whole. */
  find(key: string): string | undefined {
    const name = this.names.get(key);
    if (name === undefined || !existsSync(this.pathOf(name))) return undefined;
    const text = readFileSync(this.pathOf(name), "utf8");
    return text.startsWith(OPENING) && nameOf(text) === name ? name : undefined;
  }

  read(name: string): string {
    return readFileSync(this.pathOf(name), "utf8").slice(OPENING.length, -CLOSING.length);
  }

  add(key: string, packed: string): string {
    const text = recordingScript(packed);
    const name = nameOf(text);
    writeAtomically(this.pathOf(name), text);
    if (!this.hasIndex) writeAtomically(this.index, INDEX_HEADING);
    this.hasIndex = true;
    // The line break comes first, to close a line that was cut short.
    appendToFile(this.index, `\n${key} ${name}`);
    return name;
  }

  /** Removes every other recording. A file that Gradebox did not write stays. */
  keepOnly(names: Iterable<string>): void {
    const kept = new Set([...names].map((name) => `${name}.js`));
    if (kept.size === 0) rmSync(this.index, { force: true });
    if (!existsSync(this.folder)) return;
    removeDrafts(this.folder);
    for (const entry of readdirSync(this.folder, { withFileTypes: true })) {
      if (kept.has(entry.name) || !entry.isFile() || !FILE_NAME.test(entry.name)) continue;
      const path = join(this.folder, entry.name);
      if (readFileSync(path, "utf8").startsWith(OPENING)) rmSync(path);
    }
  }

  private pathOf(name: string): string {
    return join(this.folder, `${name}.js`);
  }
}
