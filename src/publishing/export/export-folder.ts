// An instructor may edit an export, or make it a repository, so the next export works around their files.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { removeFile, writeFolder, type Contents } from "../../base/storage/folders.js";
import { withFolderLock } from "../../base/storage/lock.js";
import { requireOutputFolder } from "../../base/storage/output.js";
import { readStored, writeStored } from "../../base/storage/stored.js";
import { digestsWithoutRecord, settingsInGraders } from "../../migrations/exports.js";
import { DEFAULT_IMAGE, type HostedSettings } from "../hosted/hosted-settings.js";
import { RUNTIME_FOLDER } from "../kit/kit-command.js";
import { digestOf, RECORD, RECORD_NAME, type ExportRecord } from "./export-record.js";

/** Paths from the export's folder. */
export interface ExportChanges {
  /** Edited, and left as they are. */
  kept: string[];
  /** Edited, but a zip or part of a runtime, which would go on grading by the old assignment. */
  replaced: string[];
  /** Unedited, and no longer part of the export. */
  removed: string[];
}

const ZIPS = ["kit.zip", "gradescope.zip"];
const RUNTIMES = [`kit/${RUNTIME_FOLDER}/`, "prairielearn/tests/gradebox/"];

function isAlwaysReplaced(path: string): boolean {
  return ZIPS.includes(path) || RUNTIMES.some((folder) => path.startsWith(folder));
}

export class ExportFolder {
  readonly #record: ExportRecord | undefined;

  /** Holds the folder while `work` runs. Refuses one that cannot take an export, or is in use. */
  static use<Result>(path: string, work: (out: ExportFolder) => Promise<Result>): Promise<Result> {
    requireOutputFolder(path, { others: ZIPS, signs: [RECORD_NAME, "seed.json"] });
    return withFolderLock(path, () => work(new ExportFolder(path)));
  }

  private constructor(readonly path: string) {
    this.#record = readStored(join(path, RECORD_NAME), RECORD);
  }

  /** The seed of the export that is there. */
  get seed(): number | "unknown" | undefined {
    const isUsed = [...ZIPS, "prairielearn"].some((name) => existsSync(join(this.path, name)));
    return this.#record?.seed ?? (isUsed ? "unknown" : undefined);
  }

  /** The settings of the export that is there. Where the record has none, the graders show them. */
  async settings(): Promise<HostedSettings> {
    if (this.#record?.settings) return this.#record.settings;
    const found = await settingsInGraders(this.path);
    return { ...found, image: found.image === DEFAULT_IMAGE ? undefined : found.image };
  }

  /** Brings up to date each file or folder at the top that `files` has, and leaves the others. */
  async update(files: Contents, seed: number, settings: HostedSettings): Promise<ExportChanges> {
    const topOf = (path: string): string => path.split("/")[0]!;
    const tops = new Set(Object.keys(files).map(topOf));
    const digests = {
      ...(this.#record?.files ?? (await digestsWithoutRecord(this.path, digestOf))),
    };
    const record = (): void =>
      writeStored(join(this.path, RECORD_NAME), RECORD, { seed, settings, files: digests });
    const paths = new Set([...Object.keys(files), ...Object.keys(digests)]);
    const changes: ExportChanges = { kept: [], replaced: [], removed: [] };
    const due = new Map<string, string | undefined>();
    for (const path of [...paths].filter((each) => tops.has(topOf(each))).sort()) {
      const wanted = files[path] === undefined ? undefined : digestOf(files[path]);
      const found = this.#digestOn(path);
      if (found !== undefined && found !== wanted && !digests[path]?.includes(found)) {
        changes[isAlwaysReplaced(path) ? "replaced" : "kept"].push(path);
        if (!isAlwaysReplaced(path)) continue;
      }
      digests[path] = [found, wanted].filter((digest) => digest !== undefined);
      due.set(path, wanted);
    }
    // If this export is cut short, the next must know each file for ours, whether it is old or new.
    record();
    for (const [path, wanted] of due) {
      if (wanted !== undefined) {
        writeFolder(this.path, { [path]: files[path]! });
        digests[path] = [wanted];
        continue;
      }
      delete digests[path];
      if (!existsSync(join(this.path, path))) continue;
      removeFile(this.path, path);
      if (!isAlwaysReplaced(path)) changes.removed.push(path);
    }
    record();
    return changes;
  }

  #digestOn(path: string): string | undefined {
    const file = join(this.path, path);
    return existsSync(file) ? digestOf(readFileSync(file)) : undefined;
  }
}
