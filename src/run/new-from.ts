import { randomUUID } from "node:crypto";
import { readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { adopt, type Adopted } from "../adopt/adopt.js";
import { readSource } from "../adopt/plan.js";
import { packageRoot } from "../installation.js";
import { pathsFor } from "../publish/kit-editor.js";
import { writeFolder } from "../publish/write.js";
import { makeFolder } from "../storage/atomic.js";
import { editorSettings, requireNewFolder } from "./new.js";

export interface NewFromOptions {
  /** A project that holds a right solution and its tests. */
  from: string;
  starter?: string;
}

export async function newFromProject(
  folder: string,
  { from, starter }: NewFromOptions,
): Promise<Adopted & { guide: string }> {
  const id = requireNewFolder(folder);
  const source = await readSource(resolve(from), starter);
  const parent = dirname(resolve(folder));
  // Made beside its place, so that a project which makes no assignment leaves nothing behind.
  const draft = join(parent, `.${id}-${randomUUID().slice(0, 8)}`);
  makeFolder(draft, folder);
  try {
    const adopted = await adopt(source, draft, id);
    const { paths } = pathsFor(adopted.plan.aliases, "./solution");
    writeFolder(draft, { "tsconfig.json": editorSettings(folder, ["*.ts"], paths) });
    makeFolder(folder);
    for (const name of readdirSync(draft)) renameSync(join(draft, name), join(folder, name));
    return { ...adopted, guide: join(packageRoot, "docs", "existing-tests.md") };
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
