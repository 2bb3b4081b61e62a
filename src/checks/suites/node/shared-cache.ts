// What the solution's run leaves for the students' runs. Students can read all of it.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { filesUnder } from "../../../base/storage/folders.js";
import type { LaidProject } from "./types.js";

/** Jest names what it has compiled after the file, and adds a digest. */
const JEST_ENTRY = /^jest\/jest-transform-cache-[^/]+\/\w+\/([^/]*)_[\da-f]+(\.map)?$/;

/** V8's code serves only the Node that made it. */
const READY = `node-${process.versions.node}`;

function stemOf(path: string): string {
  return posix.parse(path).name.replace(/\W/g, "");
}

export class SharedCache {
  constructor(private readonly folder: string | undefined) {}

  /** `files` is copied into each jail, and `code` is shown there read-only. */
  part(name: "files" | "code"): string | undefined {
    const path = this.folder && join(this.folder, READY, name);
    return path && existsSync(path) ? path : undefined;
  }

  /** `run` fills a folder that no student's run reads. Only what is known to be safe is kept. */
  async fill<Result>(
    solution: LaidProject,
    run: (folder?: string) => Promise<Result>,
  ): Promise<Result> {
    if (this.folder === undefined) return run();
    mkdirSync(this.folder, { recursive: true });
    const draft = mkdtempSync(join(this.folder, "draft-"));
    try {
      const files = join(draft, "new", "files");
      mkdirSync(files, { recursive: true });
      const result = await run(files);
      if (existsSync(join(files, "code")))
        renameSync(join(files, "code"), join(draft, "new", "code"));
      const safe = new Set(Object.keys(solution.files).map(stemOf));
      for (const path of solution.studentFiles) safe.delete(stemOf(path));
      for (const path of filesUnder(files)) {
        const stem = JEST_ENTRY.exec(path)?.[1]?.replace(/\W/g, "");
        if (stem === undefined || !safe.has(stem)) rmSync(join(files, path));
      }
      // A cache that is there already is as good, and other commands may be reading it.
      if (!this.part("files")) tryToRename(join(draft, "new"), join(this.folder, READY));
      return result;
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }
}

function tryToRename(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (error) {
    if (!existsSync(to)) throw error;
  }
}
