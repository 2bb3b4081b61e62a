import { join, resolve } from "node:path";
import { packageRoot } from "../../base/installation.js";
import { writeFolder } from "../../base/storage/folders.js";
import { makeWholeFolder } from "../../base/storage/whole-folder.js";
import { adopt, type Adopted } from "../../publishing/adopt/adopt.js";
import { readSource } from "../../publishing/adopt/plan.js";
import { pathsFor } from "../../publishing/kit/kit-editor.js";
import { editorSettings, requireId } from "./new.js";

export interface NewFromOptions {
  /** A project that holds a right solution and its tests. */
  from: string;
  starter?: string;
}

export async function newFromProject(
  folder: string,
  { from, starter }: NewFromOptions,
): Promise<Adopted & { guide: string }> {
  const id = requireId(folder);
  return makeWholeFolder(folder, "grader.ts", async (draft) => {
    const adopted = await adopt(await readSource(resolve(from), starter), draft, id);
    const { paths } = pathsFor(adopted.plan.aliases, "./solution");
    writeFolder(draft, { "tsconfig.json": editorSettings(folder, ["*.ts"], paths) });
    return { ...adopted, guide: join(packageRoot, "docs", "guides", "use-your-own-tests.md") };
  });
}
