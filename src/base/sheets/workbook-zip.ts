// Prepares a workbook's zip for xlsx-convert, which would unpack any amount and misreads a few things.
import { buffer } from "node:stream/consumers";
import yauzl from "yauzl";
import { ZipFile } from "yazl";

/** The reader holds a sheet as a tree of objects, which is some fifty times its size. */
const MOST_UNPACKED_MB = 20;

const RESPELLINGS: [RegExp, string][] = [
  // LibreOffice writes "true", which the reader takes for false, so every date is four years off.
  [/ date1904="true"/, ' date1904="1"'],
  // The reader moves a time that ends in Z, and a date alone, from UTC to this machine's zone.
  [/( t="d"[^>]{0,99}><v>[\d-]{10}T[\d:.]+)Z/g, "$1"],
  [/( t="d"[^>]{0,99}><v>[\d-]{10})</g, "$1T00:00:00<"],
  // The reader visits each cell of an array formula's range, which may be the whole sheet.
  [/(<f\b[^>]{0,99}) t="array"/g, "$1"],
];

/** Names the workbook's main part. The reader needs it even where that part is in its usual place. */
const INDEX = "_rels/.rels";
const USUAL_INDEX =
  '<Relationships><Relationship Id="main" Target="xl/workbook.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>';

/** A copy of the zip in which nothing is packed, so that the reader gets no more than was counted. */
export async function readableCopy(bytes: Buffer): Promise<Buffer> {
  const zip = await yauzl.fromBufferPromise(bytes);
  const parts = new Map([[INDEX, USUAL_INDEX]]);
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.endsWith("/")) continue;
    size += entry.uncompressedSize;
    if (size > MOST_UNPACKED_MB * 2 ** 20)
      throw new Error(`it unpacks to over ${MOST_UNPACKED_MB} MB`);
    // yauzl stops a stream that runs past its stated size.
    const content = await buffer(await zip.openReadStreamPromise(entry));
    parts.set(entry.fileName, content.toString("latin1"));
  }
  const copy = new ZipFile();
  for (const [path, content] of parts) {
    const respelt = RESPELLINGS.reduce((text, [from, to]) => text.replace(from, to), content);
    copy.addBuffer(Buffer.from(respelt, "latin1"), path, { compress: false });
  }
  copy.end();
  return buffer(copy.outputStream);
}
