// The kit of an assignment that is a project: the course's own files, and a way to start Gradebox.
import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { distPath } from "../../base/installation.js";
import type { Contents } from "../../base/storage/folders.js";
import { decodeText } from "../../base/text/decode.js";
import type { Folders } from "../../grading/assignment/locate.js";
import type { Pack } from "../../grading/assignment/types.js";
import { announce } from "../../grading/assignment/warnings.js";
import { belongsToTests } from "../../intake/test-files.js";
import { asJson, inFolder, runtimeFiles } from "../export/runtime.js";
import {
  parseManifest,
  PROJECT_LAUNCHER_NAME,
  projectLauncher,
  RUNTIME_FOLDER,
  withProjectCommand,
} from "./kit-command.js";
import { kitName, workflow } from "./kit-project.js";
import { publicProject } from "./public-project.js";
import type { RuntimeArchive } from "./start-main.js";

/** The scripts that `npm install` runs. */
const INSTALL_SCRIPTS = /^((pre|post)?(install|prepare)|prepublish)$/;

export function wholeProjectKit(folders: Folders, full: Pack, draft: Pack): Contents {
  const { files, pack } = publicProject(folders, full, draft);
  const inStarter = (path: string): string => {
    const file = join(folders.starter, path);
    return existsSync(file) ? decodeText(readFileSync(file)) : "";
  };
  files["package.json"] ??= asJson({ name: kitName(pack.id), private: true });

  // npx looks for the command in the nearest package.json, and a student may be in any exercise.
  for (const path of Object.keys(files).filter((one) => posix.basename(one) === "package.json")) {
    const home = posix.dirname(path);
    if (belongsToTests(path)) continue;
    const manifest = parseManifest(decodeText(Buffer.from(files[path]!)), join("solution", home));
    const chosen = parseManifest(inStarter(path) || "{}", join(folders.starter, home)).scripts;
    const scripts = { ...manifest.scripts };
    for (const name of Object.keys(scripts).filter((each) => INSTALL_SCRIPTS.test(each))) {
      delete scripts[name];
      if (chosen?.[name] === undefined) announce(pack.id, [leftOutWarning(path, name)]);
    }
    if (home === "." && (!scripts.test || scripts.test.includes("no test specified")))
      scripts.test = testScriptOf(pack);
    const complete = { ...manifest, scripts: { ...scripts, ...chosen } };
    files[path] = withProjectCommand(asJson(complete), folders.starter, home === ".");
    files[posix.join(home, PROJECT_LAUNCHER_NAME)] = projectLauncher(home);
  }

  const ignoring = (name: string, ...lines: string[]): Contents => ({
    [name]: `${[inStarter(name).trimEnd(), ...lines].join("\n").trimStart()}\n`,
  });
  const archive: RuntimeArchive = {
    roots: pack.recipe!.roots.filter((root) => root !== "."),
    files: runtimeFiles(pack),
  };
  return {
    ...files,
    ...ignoring(".gitignore", "node_modules", "gradebox-out"),
    ...ignoring(
      ".prettierignore",
      RUNTIME_FOLDER,
      PROJECT_LAUNCHER_NAME,
      ".github",
      "package.json",
    ),
    ".github/workflows/checks.yml": workflow(`node ${PROJECT_LAUNCHER_NAME} check`),
    // Without an extension, no linter or runner takes these for code of the project's.
    ...inFolder(RUNTIME_FOLDER, {
      "package.json": asJson({ private: true, type: "module" }),
      start: readFileSync(distPath("kit-start.js")),
      runtime: JSON.stringify(archive),
    }),
  };
}

function leftOutWarning(path: string, script: string): string {
  return (
    `solution/${path}: the kit leaves out the script "${script}", as it could change the packages that students get. ` +
    `If they need it, put it under "scripts" in starter/${path}.`
  );
}

function testScriptOf({ materials }: Pack): string {
  const commands = Object.values(materials).flatMap(
    (each) => (each.kind === "suite" && each.project?.command.command) || [],
  );
  return commands[0] ?? `node ${PROJECT_LAUNCHER_NAME} check`;
}
