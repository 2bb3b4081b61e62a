// Every user of a machine can list a program's arguments. So the browser is not given the address,
// which holds the secret, but a private file that leads there.
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import open from "open";
import { writeAtomically } from "../base/storage/atomic.js";
import { makeScratch, removeAbandoned, type Scratch } from "../base/storage/scratch.js";
import { markup } from "../base/text/html.js";
import type { MarkingServer } from "./serve.js";

const PREFIX = "gradebox-mark-";

/** A browser that is a snap can read neither /tmp nor a folder whose name begins with a dot. */
const PLACES = process.platform === "linux" ? [homedir, tmpdir] : [tmpdir];

async function privateFolder(): Promise<Scratch> {
  for (const place of PLACES) {
    try {
      await removeAbandoned(place(), PREFIX);
      return await makeScratch(place(), PREFIX);
    } catch {
      // A home folder may be absent or read-only, and the next place is then tried.
    }
  }
  throw new Error("There is no place for a private file.");
}

/** Resolves when the page has been asked for, and rejects if no browser could be started. */
export async function openBrowser({ address, visited }: MarkingServer): Promise<void> {
  const folder = await privateFolder();
  try {
    const file = join(folder.path, "marking.html");
    const page = markup`<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url=${address}">
<title>Marking</title>
<a href="${address}">Open the marking page</a>
`;
    writeAtomically(file, page.markup, { isPrivate: true });
    const opener = await open(file);
    // An opener may end well before the browser has read the file, so only its failure counts.
    const failed = new Promise((_, reject) => opener.once("exit", (code) => code && reject(code)));
    await Promise.race([visited, failed]);
  } finally {
    folder.remove();
  }
}
