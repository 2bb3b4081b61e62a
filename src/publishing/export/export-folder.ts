// An instructor may edit an export, or make it a repository, so the next export works around their files.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { withFolderLock } from "../../base/storage/lock.js";
import { requireOutputFolder } from "../../base/storage/output.js";
import { readStored, writeStored } from "../../base/storage/stored.js";
import { POLICY_FILE, type Policy } from "../hosted/hosted-results.js";
import { DEFAULT_IMAGE, type HostedSettings } from "../hosted/hosted-settings.js";
import { RUNTIME_FOLDER } from "../kit/kit-command.js";
import { digestOf, RECORD, RECORD_NAME, type ExportRecord } from "./export-record.js";
import { filesUnder, removeFile, writeFolder, type Contents } from "./write.js";
import { readZip } from "./zip.js";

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

/** It would not build the present runtime, so it must not pass for an edited one and be kept. */
const RELEASE_1_DOCKERFILE = { "prairielearn/Dockerfile": ["94354eb79968efd793eb61e553e9d949"] };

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
    const policy = (await this.#zipped("gradescope.zip"))[`gradebox/dist/${POLICY_FILE}`];
    const { showHidden, attemptsPerDay } = JSON.parse(policy ?? "{}") as Policy;
    const question = String(this.#read("prairielearn/info.json"));
    const image = /"image":\s*"([^"]+)"/.exec(question)?.[1];
    return { showHidden, attemptsPerDay, image: image === DEFAULT_IMAGE ? undefined : image };
  }

  /** Brings up to date each file or folder at the top that `files` has, and leaves the others. */
  async update(files: Contents, seed: number, settings: HostedSettings): Promise<ExportChanges> {
    const topOf = (path: string): string => path.split("/")[0]!;
    const tops = new Set(Object.keys(files).map(topOf));
    const digests = { ...(this.#record?.files ?? (await this.#unrecordedDigests())) };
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

  #read(path: string): Buffer | undefined {
    const file = join(this.path, path);
    return existsSync(file) ? readFileSync(file) : undefined;
  }

  #digestOn(path: string): string | undefined {
    const content = this.#read(path);
    return content && digestOf(content);
  }

  #zipped(name: string): Promise<Record<string, string>> {
    return readZip(join(this.path, name)).catch(() => ({}));
  }

  /** Release 1 kept no record. Its zips and runtimes count as unedited, and kit.zip shows the kit. */
  async #unrecordedDigests(): Promise<ExportRecord["files"]> {
    const runtimes = RUNTIMES.flatMap((folder) => [
      `${folder}package.json`,
      ...filesUnder(join(this.path, folder, "dist")).map((path) => `${folder}dist/${path}`),
    ]);
    const digests: ExportRecord["files"] = { ...RELEASE_1_DOCKERFILE };
    for (const [path, text] of Object.entries(await this.#zipped("kit.zip")))
      digests[path.replace(/^[^/]*/, "kit")] = [digestOf(text)];
    for (const path of [...ZIPS, ...runtimes]) {
      const found = this.#digestOn(path);
      if (found) digests[path] = [found];
    }
    return digests;
  }
}
