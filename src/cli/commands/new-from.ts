import { join } from "node:path";
import { packageRoot } from "../../base/installation.js";
import { writeFolder } from "../../base/storage/folders.js";
import { makeWholeFolder } from "../../base/storage/whole-folder.js";
import { adopt, type Adopted } from "../../publishing/adopt/adopt.js";
import type { AdoptOptions } from "../../publishing/adopt/plan.js";
import { editorSettings, requireId } from "./new.js";

export async function newFromProject(
  folder: string,
  options: AdoptOptions,
): Promise<Adopted & { guide: string }> {
  const id = requireId(folder);
  return makeWholeFolder(folder, "grader.ts", async (draft) => {
    const adopted = await adopt(options, draft, id);
    writeFolder(draft, { "tsconfig.json": editorSettings(folder, ["*.ts"]) });
    return { ...adopted, guide: join(packageRoot, "docs", "guides", "use-your-own-tests.md") };
  });
}
