// export.json records what an export wrote, so that the next one can tell its own files from those
// that the instructor has edited, and can repeat its settings.
import { createHash } from "node:crypto";
import { isRecord, type StoredFormat } from "../../base/storage/stored.js";
import { areHostedSettings, type HostedSettings } from "../hosted/hosted-settings.js";

export interface ExportRecord {
  /** The hosted graders' seed. */
  seed: number;
  /** Version 1 recorded none. */
  settings?: HostedSettings;
  /** By path, the digests that an unedited file may have. It has two while an export replaces it. */
  files: Record<string, string[]>;
}

export const RECORD_NAME = "export.json";

export const RECORD: StoredFormat<ExportRecord> = {
  version: 2,
  parse({ seed, settings, files }, version) {
    if (!Number.isSafeInteger(seed) || !isRecord(files)) return undefined;
    if (version > 1 && !areHostedSettings(settings)) return undefined;
    // Version 1 had one digest for each file, without a list.
    const entries = Object.entries(files).map(([path, each]) => [path, [each].flat()] as const);
    const fits = entries.every(
      ([path, digests]) => isInside(path) && digests.every((each) => typeof each === "string"),
    );
    return fits
      ? ({ seed, settings, files: Object.fromEntries(entries) } as ExportRecord)
      : undefined;
  },
};

function isInside(path: string): boolean {
  return !path.split(/[/\\]/).includes("..");
}

/** Git may change a file's line endings, which is no edit. */
export function digestOf(content: string | Buffer): string {
  const bytes = Buffer.from(content).toString("latin1").replaceAll("\r\n", "\n");
  return createHash("sha256").update(bytes, "latin1").digest("hex").slice(0, 32);
}
