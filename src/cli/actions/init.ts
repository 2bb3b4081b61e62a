import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { holdsAssignment, locateAssignment } from "../../assignment/locate.js";
import { UserError } from "../../errors.js";
import { readFolder } from "../../intake/folder.js";
import { makeKit, RUNTIME_FOLDER } from "../../publish/kit.js";
import { printable } from "../../text/printable.js";

export async function init(reference: string, dir: string | undefined): Promise<void> {
  const folders = locateAssignment(reference);
  const folder = dir ?? folders.id;
  if (holdsAssignment(folder)) {
    throw new UserError(
      `${folder} holds a grader. Name another folder for the kit, as in "gradebox init ${reference} my-kit".`,
    );
  }
  const { files, outline } = await makeKit(folders);
  const work = existsSync(folder) ? (await readFolder(folder, outline)).sources.entries : {};
  // The runtime is ours and no part of the student's work, so an older one is replaced.
  rmSync(join(folder, RUNTIME_FOLDER, "dist"), { recursive: true, force: true });
  const kept: string[] = [];
  for (const [path, content] of files) {
    // A starter Stack.ts beside the student's Stack.js would be graded in its place.
    const own = Object.entries(work).find(([name]) => path === `${name}.ts`)?.[1];
    const target = join(folder, path);
    if (own ?? (existsSync(target) && !path.startsWith(RUNTIME_FOLDER))) kept.push(own ?? path);
    else {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, content);
    }
  }
  const lines = [
    `The ${outline.title} kit is in ${folder}. Read README.md there, then run in that folder:`,
    "  npm install",
    "  npm test",
    ...(kept.length > 0 ? [`Kept as they were: ${kept.join(", ")}`] : []),
  ];
  console.log(printable(lines.join("\n")));
}
