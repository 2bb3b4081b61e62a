// An instructor may edit an export, or make it a repository. So export.json records what was
// written, and the next export can tell its own files from theirs.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { requireOutputFolder } from "../storage/output.js";
import { firstFormat, isRecord, readStored, writeStored } from "../storage/stored.js";
import { RUNTIME_FOLDER } from "./kit-command.js";
import { filesUnder, removeFile, writeFolder, type Contents } from "./write.js";
import { readZip } from "./zip.js";

interface Manifest {
  /** The hosted graders' seed. */
  seed: number;
  /** The digest of each file as it was exported, by path. */
  files: Record<string, string>;
}

/** Paths from the export's folder. */
export interface ExportChanges {
  /** Edited, and left as they are. */
  kept: string[];
  /** Edited, but part of the runtime, which works only as a whole. */
  replaced: string[];
  /** Unedited, and no longer part of the export. */
  removed: string[];
}

const MANIFEST_NAME = "export.json";
const ZIPS = ["kit.zip", "gradescope.zip"];
const RUNTIMES = [`kit/${RUNTIME_FOLDER}/`, "prairielearn/tests/gradebox/"];

/** It would not build the present runtime, so it must not pass for an edited one and be kept. */
const RELEASE_1_DOCKERFILE = ["prairielearn/Dockerfile", "94354eb79968efd793eb61e553e9d949"];

const MANIFEST = firstFormat<Manifest>(
  ({ seed, files }) =>
    Number.isSafeInteger(seed) &&
    isRecord(files) &&
    Object.entries(files).every(([path, digest]) => isInside(path) && typeof digest === "string"),
);

function isInside(path: string): boolean {
  return !path.split(/[/\\]/).includes("..");
}

/** Git may change a file's line endings, which is no edit. */
function digestOf(content: string | Buffer): string {
  const bytes = Buffer.from(content).toString("latin1").replaceAll("\r\n", "\n");
  return createHash("sha256").update(bytes, "latin1").digest("hex").slice(0, 32);
}

export class ExportFolder {
  readonly #manifest: Manifest | undefined;

  /** Refuses a folder that cannot take an export. */
  constructor(readonly path: string) {
    requireOutputFolder(path, { others: ZIPS, signs: [MANIFEST_NAME, "seed.json"] });
    this.#manifest = readStored(join(path, MANIFEST_NAME), MANIFEST);
  }

  /** The seed of the export that is there. */
  get seed(): number | "unknown" | undefined {
    const isUsed = [...ZIPS, "prairielearn"].some((name) => existsSync(join(this.path, name)));
    return this.#manifest?.seed ?? (isUsed ? "unknown" : undefined);
  }

  /** Brings up to date each file or folder at the top that `files` has, and leaves the others. */
  async update(files: Contents, seed: number): Promise<ExportChanges> {
    const topOf = (path: string): string => path.split("/")[0]!;
    const tops = new Set(Object.keys(files).map(topOf));
    const digests = { ...(this.#manifest?.files ?? (await this.#unrecordedDigests())) };
    const paths = new Set([...Object.keys(files), ...Object.keys(digests)]);
    const changes: ExportChanges = { kept: [], replaced: [], removed: [] };
    for (const path of [...paths].filter((each) => tops.has(topOf(each))).sort()) {
      const content = files[path];
      const wanted = content === undefined ? undefined : digestOf(content);
      const found = this.#digestOn(path);
      const isRuntime = RUNTIMES.some((folder) => path.startsWith(folder));
      if (found !== undefined && found !== wanted && found !== digests[path]) {
        changes[isRuntime ? "replaced" : "kept"].push(path);
        if (!isRuntime) continue;
      }
      if (content !== undefined) {
        writeFolder(this.path, { [path]: content });
        digests[path] = wanted!;
        continue;
      }
      delete digests[path];
      if (found === undefined) continue;
      removeFile(this.path, path);
      if (!isRuntime) changes.removed.push(path);
    }
    writeStored(join(this.path, MANIFEST_NAME), MANIFEST, { seed, files: digests });
    return changes;
  }

  #digestOn(path: string): string | undefined {
    const file = join(this.path, path);
    return existsSync(file) ? digestOf(readFileSync(file)) : undefined;
  }

  /** Release 1 kept no record. Its zips and runtimes count as unedited, and kit.zip shows the kit. */
  async #unrecordedDigests(): Promise<Record<string, string>> {
    const runtimes = RUNTIMES.flatMap((folder) => [
      `${folder}package.json`,
      ...filesUnder(join(this.path, folder, "dist")).map((path) => `${folder}dist/${path}`),
    ]);
    const zipped = await readZip(join(this.path, "kit.zip")).catch(() => ({}));
    const entries = [
      RELEASE_1_DOCKERFILE,
      ...Object.entries(zipped).map(([path, text]) => [
        path.replace(/^[^/]*/, "kit"),
        digestOf(text),
      ]),
      ...[...ZIPS, ...runtimes].map((path) => [path, this.#digestOn(path)]),
    ];
    return Object.fromEntries(entries.filter(([, digest]) => digest !== undefined));
  }
}
