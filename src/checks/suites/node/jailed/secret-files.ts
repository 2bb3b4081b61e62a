// Notes a student's code that opens a hidden suite's data, which may hold the answers.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isStudentCalling, note, plan, project, wrap, type Fields } from "./session.js";

const OPENERS = /^(open|readFile|createReadStream|copyFile|cp|rename|link|symlink)/;

export function watchSecretFiles(): void {
  if (plan.secretFiles.length === 0) return;
  const secrets = new Map(plan.secretFiles.map((path) => [resolve(project, path), path]));
  function noteOpening(call: () => unknown, [file]: unknown[]): unknown {
    const name = String(file);
    const secret = secrets.get(name.startsWith("file:///") ? fileURLToPath(name) : resolve(name));
    if (secret && isStudentCalling()) note("read", secret);
    return call();
  }
  for (const owner of [fs, fs.promises] as Fields[])
    for (const key of Object.keys(owner)) if (OPENERS.test(key)) wrap(owner, key, noteOpening);
  syncBuiltinESMExports();
}
