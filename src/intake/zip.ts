import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { messageOf } from "../base/errors.js";
import { encodingOf } from "../base/text/decode.js";
import { isUnlisted } from "./clutter.js";
import { compareText } from "./file-names.js";
import { linkItem, UnreadableError, type FileItem, type Item } from "./tree.js";

const UTF8_FLAG = 0x800;
const FILE_TYPE = 0o170000;
const LINK_TYPE = 0o120000;
const MOST_LEVELS = 64;
const IN_TOOL_FOLDER = /(^|[/\\])(node_modules|\.git)[/\\]./;

export interface Zip {
  /** A path that points outside the zip shows as a folder named "..". Nothing is unpacked to disk. */
  items: Item[];
  close(): void;
}

type Branch = Map<string, Branch | FileItem>;

export function isZipName(name: string): boolean {
  return /\.zip$/i.test(name);
}

/** Lists a zip, given its path or its bytes. Files are unpacked only when they are read. */
export async function openZip(
  source: string | Buffer,
  name: string,
  mostEntries: number,
): Promise<Zip> {
  let zip: yauzl.ZipFile | undefined;
  try {
    // Left to decode names itself, yauzl gives up on the whole zip at the first "../".
    const options = { autoClose: false, decodeStrings: false };
    zip = await (typeof source === "string"
      ? yauzl.openPromise(source, options)
      : yauzl.fromBufferPromise(source, options));
    if (zip.entryCount > mostEntries) {
      const [count, limit] = [zip.entryCount, mostEntries].map((n) => n.toLocaleString("en-US"));
      throw new UnreadableError(`${name} holds ${count} files, and the limit is ${limit}.`);
    }
    const root = buildTree(zip, await listEntries(zip), name);
    return { items: itemsOf(root), close: zip.close.bind(zip) };
  } catch (error) {
    zip?.close();
    if (error instanceof UnreadableError) throw error;
    throw new UnreadableError(
      `${name} is not a zip, or is damaged or cut short (${messageOf(error)}).`,
    );
  }
}

async function listEntries(zip: yauzl.ZipFile): Promise<yauzl.Entry[]> {
  const entries: yauzl.Entry[] = [];
  for await (const entry of zip.eachEntry()) {
    if (!IN_TOOL_FOLDER.test(entry.fileNameRaw.toString("latin1"))) entries.push(entry);
  }
  return entries;
}

function buildTree(zip: yauzl.ZipFile, entries: yauzl.Entry[], zipName: string): Branch {
  // macOS writes UTF-8 names without the flag that says so, and Windows writes a DOS code page.
  const unflagged = entries.filter((entry) => !(entry.generalPurposeBitFlag & UTF8_FLAG));
  const names = Buffer.concat(unflagged.map((entry) => entry.fileNameRaw));
  const flag = encodingOf(names, ["ascii", "utf-8", "cp437"]) === "utf-8" ? UTF8_FLAG : 0;
  const root: Branch = new Map();
  for (const entry of entries) {
    const path = yauzl.getFileNameLowLevel(
      entry.generalPurposeBitFlag | flag,
      entry.fileNameRaw,
      entry.extraFields,
      false,
    );
    const steps = path
      .replace(/^([a-z]:)?\/(?=.)/i, "../")
      .split("/")
      .filter((step) => step !== ".");
    let branch = root;
    for (const [depth, step] of steps.slice(0, MOST_LEVELS).entries()) {
      if (isUnlisted(step)) break;
      if (step === "") continue;
      const known = branch.get(step);
      if (known instanceof Map) branch = known;
      else if (depth === steps.length - 1) branch.set(step, zipFile(zip, entry, step, zipName));
      else branch.set(step, (branch = new Map()));
    }
  }
  return root;
}

function itemsOf(branch: Branch): Item[] {
  return [...branch]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, child]) =>
      child instanceof Map ? { name, children: () => itemsOf(child) } : child,
    );
}

function zipFile(zip: yauzl.ZipFile, entry: yauzl.Entry, name: string, zipName: string): FileItem {
  if (((entry.externalFileAttributes >>> 16) & FILE_TYPE) === LINK_TYPE) return linkItem(name);
  async function read(): Promise<Buffer> {
    if (entry.isEncrypted()) throw new UnreadableError(`${zipName} is protected by a password.`);
    try {
      // yauzl stops a stream that runs past its stated size, which readers check first.
      const bytes = Buffer.concat(await (await zip.openReadStreamPromise(entry)).toArray());
      if (crc32(bytes) !== entry.crc32) throw new Error("its checksum is wrong");
      return bytes;
    } catch (error) {
      throw new UnreadableError(`${name} in ${zipName} is damaged (${messageOf(error)}).`);
    }
  }
  return { name, size: entry.uncompressedSize, read };
}
