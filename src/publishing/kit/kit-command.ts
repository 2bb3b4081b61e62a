// npx runs a project's own `bin` before it looks anywhere else. Without one, `npx gradebox` in a kit
// that is not installed would fetch and run whatever the public registry holds under that name.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { UserError } from "../../base/errors.js";
import { writeAtomically } from "../../base/storage/atomic.js";
import { isRecord } from "../../base/storage/stored.js";
import { decodeText } from "../../base/text/decode.js";
import { asJson } from "../export/runtime.js";

export const RUNTIME_FOLDER = ".gradebox";
export const RUNTIME_PACKAGE = `file:${RUNTIME_FOLDER}`;
export const RUNTIME_COMMAND = `${RUNTIME_FOLDER}/dist/cli.js`;

/** The `bin` is a file of its own, because npm 10.8 ignores one whose path begins with a dot. */
export const LAUNCHER_NAME = "run-gradebox.mjs";
export const LAUNCHER = `#!/usr/bin/env node
// This is what "npx gradebox" runs. Leave it as it is. It is not graded.
import "./${RUNTIME_COMMAND}";
`;

/** In a project's kit it has no extension, so that the course's linter passes over it. */
export const PROJECT_LAUNCHER_NAME = "run-gradebox";
const PROJECT_INSTALL = `node ${PROJECT_LAUNCHER_NAME} --install`;

/** The launcher for one of the kit's folders. It is both CommonJS and an ES module. */
export function projectLauncher(folder: string): string {
  return `#!/usr/bin/env node
// This is what "npx gradebox" runs. Leave it as it is. It is not graded.
import("./${posix.relative(folder, RUNTIME_FOLDER)}/start");
`;
}

interface Manifest {
  name?: string;
  scripts?: Record<string, string>;
  bin?: string | Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

export function parseManifest(text: string, folder: string): Manifest {
  try {
    const manifest: unknown = JSON.parse(text);
    if (isRecord(manifest)) return manifest;
  } catch {
    // The message below covers a syntax error too.
  }
  throw new UserError(
    `${join(folder, "package.json")} is not a JSON object. Correct or delete it, and run the command again.`,
  );
}

function commandsOf({ name = "kit", bin }: Manifest): Record<string, string> | undefined {
  return typeof bin === "string" ? { [posix.basename(name)]: bin } : bin;
}

/** The text of `folder`'s package.json, with the kit's runtime as its `gradebox` unless it has another. */
export function withKitCommand(text: string, folder: string): string {
  const manifest = parseManifest(text, folder);
  const { name = "kit", dependencies, devDependencies } = manifest;
  const commands = commandsOf(manifest);
  const source = dependencies?.gradebox ?? devDependencies?.gradebox ?? RUNTIME_PACKAGE;
  if (commands?.gradebox || source !== RUNTIME_PACKAGE) return text;
  return asJson({
    // npx cannot run the command of a project that has no name.
    name,
    ...manifest,
    devDependencies: { ...devDependencies, gradebox: RUNTIME_PACKAGE },
    bin: { ...commands, gradebox: LAUNCHER_NAME },
  });
}

/** The same for a project's kit, where the package.json at the top installs Gradebox by a script. */
export function withProjectCommand(text: string, folder: string, isTop = true): string {
  const manifest = parseManifest(text, folder);
  const { scripts = {} } = manifest;
  const commands = commandsOf(manifest);
  const lacksInstall = isTop && !scripts.postinstall?.includes(PROJECT_INSTALL);
  if (commands?.gradebox === PROJECT_LAUNCHER_NAME && !lacksInstall) return text;
  const postinstall = [PROJECT_INSTALL, scripts.postinstall].filter(Boolean).join(" && ");
  return asJson({
    // npm names a workspace after its folder unless it has a name.
    ...(isTop && { name: "kit" }),
    ...manifest,
    ...(lacksInstall && { scripts: { ...scripts, postinstall } }),
    bin: { ...commands, gradebox: PROJECT_LAUNCHER_NAME },
  });
}

/** Adds the command to a package.json that was kept in a kit's folder. Returns whether it was lacking. */
export function addKitCommand(folder: string, isProject: boolean): boolean {
  const path = join(folder, "package.json");
  const text = decodeText(readFileSync(path));
  const complete = (isProject ? withProjectCommand : withKitCommand)(text, folder);
  if (complete !== text) writeAtomically(path, complete);
  return complete !== text;
}
