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

interface Manifest {
  name?: string;
  bin?: string | Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

function parseManifest(text: string, folder: string): Manifest {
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

/** The text of `folder`'s package.json, with the kit's runtime as its `gradebox` unless it has another. */
export function withKitCommand(text: string, folder: string): string {
  const manifest = parseManifest(text, folder);
  const { name = "kit", bin, dependencies, devDependencies } = manifest;
  const commands = typeof bin === "string" ? { [posix.basename(name)]: bin } : bin;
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

/** Adds the command to a package.json that was kept in a kit's folder. Returns whether it was lacking. */
export function addKitCommand(folder: string): boolean {
  const path = join(folder, "package.json");
  const text = decodeText(readFileSync(path));
  const complete = withKitCommand(text, folder);
  if (complete !== text) writeAtomically(path, complete);
  return complete !== text;
}
