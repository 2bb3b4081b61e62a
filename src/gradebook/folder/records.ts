import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { hashOf } from "../../base/hash.js";
import type { Graded } from "../../base/results.js";
import type { Sources } from "../../base/sources.js";
import { DamagedFileError, readStored, writeStored } from "../../base/storage/stored.js";
import type { StoredRuns } from "../../checks/suites/types.js";
import { formatOf, recordSchema } from "./schemas.js";

export interface ResultRecord {
  /** What the result depends on. */
  basis: { files: string; grader: string; seed: number };
  graded: Graded;
  sources?: Sources;
  runs?: StoredRuns;
}

const RECORD = formatOf<ResultRecord>(recordSchema);

// The digits after the name are those of an atomic write that was killed half way.
const RECORD_FILE = /^([0-9a-f]{32})\.json(\.\d+)?$/;

/** In characters. The rest of a large class's source is read again when it is needed. */
const MOST_SOURCE_HELD = 20_000_000;

export function hashOfFile(path: string): string {
  return hashOf(readFileSync(path, "latin1"));
}

/**
 * One file for each result, named by the hash of all it depends on. A run therefore never writes over
 * what the last one left, and finds the work of an interrupted one.
 */
export class Records {
  private readonly folder: string;
  private readonly seen = new Map<string, ResultRecord>();
  private sourceHeld = 0;

  constructor(out: string) {
    this.folder = join(out, "results");
  }

  /** A damaged record counts as absent, so that it is graded again. */
  find(key: string): ResultRecord | undefined {
    if (!this.seen.has(key)) this.remember(key, this.read(key));
    return this.seen.get(key);
  }

  get(key: string): ResultRecord {
    const record = this.find(key);
    if (record) return record;
    throw new UserError(`${this.pathOf(key)} is missing or damaged. Run gradebox grade again.`);
  }

  sourcesOf(key: string): Sources | undefined {
    return this.seen.get(key)?.sources ?? this.read(key)?.sources;
  }

  put(key: string, record: ResultRecord): void {
    writeStored(this.pathOf(key), RECORD, record);
    this.remember(key, record);
  }

  keepOnly(keys: ReadonlySet<string>): void {
    for (const name of existsSync(this.folder) ? readdirSync(this.folder) : []) {
      const [, key, unfinished] = RECORD_FILE.exec(name) ?? [];
      if (key && (unfinished || !keys.has(key))) rmSync(join(this.folder, name));
    }
  }

  private remember(key: string, record: ResultRecord | undefined): void {
    if (!record) return;
    const { files, binaries } = record.sources ?? {};
    for (const text of Object.values({ ...files, ...binaries })) this.sourceHeld += text.length;
    this.seen.set(
      key,
      this.sourceHeld > MOST_SOURCE_HELD ? { ...record, sources: undefined } : record,
    );
  }

  private read(key: string): ResultRecord | undefined {
    try {
      return readStored(this.pathOf(key), RECORD);
    } catch (error) {
      if (error instanceof DamagedFileError) return undefined;
      throw error;
    }
  }

  private pathOf(key: string): string {
    return join(this.folder, `${key}.json`);
  }
}
