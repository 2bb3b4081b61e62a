import iconv from "iconv-lite";
import { chardet } from "jschardet";

// A short file holds too little to tell code pages apart, so Windows-1252 is the only one offered.
const ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"];

export interface DecodedFile {
  /** Without a byte-order mark. */
  text: string;
  /** Set when the file is not Unicode, so that its letters are a guess. */
  codePage?: string;
  /** Encodes an edited text as the file was, mark included. Marked UTF-16 becomes little-endian. */
  encode(text: string): Buffer;
}

/** The library's name for an encoding, as iconv knows it. It has no name for what isn't text. */
export function encodingOf(bytes: Uint8Array, among: string[] = ENCODINGS): string {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: among,
    maxBytes: bytes.length + 1,
  });
  return (encoding ?? "utf-8").replace(/^(ascii|utf-8-sig)$/i, "utf-8");
}

/** Reads UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  return iconv.decode(bytes, encodingOf(bytes));
}

/** As `decodeText`, for a file that will be written back. */
export function decodeFile(bytes: Uint8Array): DecodedFile {
  const encoding = encodingOf(bytes);
  const text = iconv.decode(bytes, encoding);
  const addBOM = iconv.decode(bytes, encoding, { stripBOM: false }) !== text;
  const codePage = /^utf/i.test(encoding) ? undefined : "Windows-1252";
  return { text, codePage, encode: (edited) => iconv.encode(edited, encoding, { addBOM }) };
}

/** The one line that tells of a file that was not Unicode. */
export function encodingNotes(name: string, { codePage }: DecodedFile): string[] {
  const cure = "If its letters look wrong, save it as UTF-8.";
  return codePage ? [`${name} is not Unicode, and was read as ${codePage}. ${cure}`] : [];
}
