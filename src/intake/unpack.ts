import { UserError } from "../base/errors.js";
import { formatBytes, LIMITS } from "./limits.js";
import { listFiles, UnreadableError, type Item, type Listing } from "./tree.js";
import type { Entry } from "./types.js";
import { isZipName, openZip } from "./zip.js";

export const OTHER_ARCHIVE = /\.(rar|7z|tgz|tar|tar\.(gz|bz2|xz))$/i;

/** What a student handed in at one time. */
export interface UnreadAttempt {
  /** What to call it in a note. */
  label: string;
  items(): Item[];
}

/** One student's files, with each zip among them seen as a folder. */
export async function unpack(items: readonly Item[]): Promise<Listing> {
  const unpacked: Listing = { entries: [], faults: [] };
  let archives = 0;
  let bytes = 0;

  async function open({ path, size, read }: Entry, depth: number): Promise<Item[]> {
    if (depth >= LIMITS.archiveDepth || ++archives > LIMITS.archives) {
      throw new UserError(
        `was not opened: the limit is ${LIMITS.archives} zips, ${LIMITS.archiveDepth} deep.`,
      );
    }
    if (bytes + size > LIMITS.archiveBytes) {
      const limit = formatBytes(LIMITS.archiveBytes);
      throw new UserError(
        `is ${formatBytes(size)}, and a student's zips may come to ${limit} in all.`,
      );
    }
    bytes += size;
    return (await openZip(await read(), path, LIMITS.archiveEntries)).items;
  }

  async function add(
    level: readonly Item[],
    depth: number,
    prefix: string,
    upload?: number,
  ): Promise<void> {
    const { entries, faults } = listFiles(level);
    const escaping = entries.find(({ path }) => path.split("/").includes(".."));
    if (escaping)
      throw new UnreadableError(`The zip has an entry that points outside it: ${escaping.path}`);
    unpacked.faults.push(...faults);
    for (const listed of entries) {
      const entry = { ...listed, path: prefix + listed.path, upload: upload ?? listed.upload };
      if (OTHER_ARCHIVE.test(entry.path)) {
        unpacked.faults.push(`${entry.path} is an archive, but only zips can be opened.`);
      } else if (!isZipName(entry.path)) {
        unpacked.entries.push(entry);
      } else {
        try {
          const folder = entries.length === 1 ? prefix : `${entry.path}/`;
          await add(await open(entry, depth), depth + 1, folder, entry.upload);
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          unpacked.faults.push(
            error instanceof UnreadableError ? error.message : `${entry.path} ${error.message}`,
          );
        }
      }
    }
  }

  await add(items, 0, "");
  return unpacked;
}
