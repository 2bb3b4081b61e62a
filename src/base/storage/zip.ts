import { buffer } from "node:stream/consumers";
import yauzl from "yauzl";
import { ZipFile } from "yazl";
import { isExecutable } from "./folders.js";

/** Each compressed file takes a compressor of its own, which costs more than a small file saves. */
const LEAST_COMPRESSED_BYTES = 8192;

export function zipOf(files: Record<string, string | Buffer>): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(files)) {
    zip.addBuffer(Buffer.from(content), path, {
      mode: isExecutable(content) ? 0o100755 : 0o100644,
      compress: content.length >= LEAST_COMPRESSED_BYTES,
    });
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** The files of a zip that Gradebox wrote. Students' zips need the limits in src/intake. */
export async function readZip(path: string): Promise<Record<string, string>> {
  const zip = await yauzl.openPromise(path);
  const files: Record<string, string> = {};
  for await (const entry of zip.eachEntry()) {
    files[entry.fileName] = String(await buffer(await zip.openReadStreamPromise(entry)));
  }
  return files;
}
