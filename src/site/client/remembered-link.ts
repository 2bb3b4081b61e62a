// A link is a password, so it is kept in the home folder, where no commit or upload takes it along.
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { firstFormat, isRecord, readStored, writeStored } from "../../base/storage/stored.js";

/** A student may take two courses, so each project has its link. A new project gets the last one. */
const FORMAT = firstFormat<{ last: string; byFolder: Record<string, string> }>(
  ({ last, byFolder }) => typeof last === "string" && isRecord(byFolder),
);

function path(): string {
  return join(homedir(), ".config", "gradebox", "links.json");
}

export function recallLink(folder: string): string | undefined {
  const kept = readStored(path(), FORMAT);
  return kept && (kept.byFolder[resolve(folder)] ?? kept.last);
}

export function rememberLink(folder: string, link: string): void {
  const byFolder = { ...readStored(path(), FORMAT)?.byFolder, [resolve(folder)]: link };
  writeStored(path(), FORMAT, { last: link, byFolder }, { isPrivate: true });
}
