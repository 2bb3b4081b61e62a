import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { writeAtomically } from "../storage/atomic.js";
import type { Files } from "./runtime.js";

function modeOf(content: string): number {
  return content.startsWith("#!") ? 0o755 : 0o644;
}

export function writeFolder(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode: modeOf(content) });
  }
}

export async function writeZip(file: string, files: Files): Promise<void> {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(files)) {
    zip.addBuffer(Buffer.from(content), path, { mode: 0o100000 | modeOf(content) });
  }
  zip.end();
  writeAtomically(file, await buffer(zip.outputStream));
}
