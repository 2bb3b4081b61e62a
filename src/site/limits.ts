import { formatBytes } from "../intake/limits.js";

const KB = 1024;
const MB = 1024 * KB;

/** What the site takes from one person. The browser and `submit` check the sizes first. */
export const SITE_LIMITS = {
  uploadBytes: 20 * MB,
  /** In an upload, with its zips opened. */
  files: 2_000,
  unpackedBytes: 40 * MB,
  /** All large uploads that are under way together. A small upload is always let in. */
  heldBytes: 100 * MB,
  smallUploadBytes: 256 * KB,
  /** The body of any request that is no upload. */
  formBytes: 1 * MB,
  /** A student's requests for another look at one assignment. */
  looksEach: 10,
  /** In such a request, and in an answer. */
  messageCharacters: 4_000,
  uploadsPerMinute: 12,
  requestsPerMinute: 240,
  /** Showing code counts as one more request for each so many characters. */
  charactersPerRequest: 10_000,
  /** For a request to arrive whole. */
  requestSeconds: 120,
} as const;

export function whyTooLarge(
  sizes: readonly number[],
  mostBytes: number = SITE_LIMITS.uploadBytes,
): string | undefined {
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  const cure = "Leave out what the assignment does not need.";
  if (sizes.length > SITE_LIMITS.files)
    return `That is ${sizes.length} files, and the limit is ${SITE_LIMITS.files}. ${cure}`;
  if (bytes <= mostBytes) return undefined;
  return `The files come to ${formatBytes(bytes)}, and the limit is ${formatBytes(mostBytes)}. ${cure}`;
}
