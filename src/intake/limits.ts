const KB = 1024;
const MB = 1024 * KB;

/** What one submission may hold. Only graded files and what they import count as source. */
export const LIMITS = {
  sourceFileBytes: 256 * KB,
  sourceBytes: 2 * MB,
  sourceFiles: 200,
  /** Where students hand in a whole project, these hold in place of the three above. */
  projectFileBytes: 25 * MB,
  projectBytes: 100 * MB,
  projectFiles: 5_000,
  /** A larger file of a project is a library or data, so its imports are not looked for. */
  searchedFileBytes: 1 * MB,
  /** Files and folders looked at in a student's folder, nearest first. */
  folderEntries: 20_000,
  /** A student's zips, packed. Those with a node_modules folder inside come to tens of megabytes. */
  archiveBytes: 100 * MB,
  archiveEntries: 100_000,
  /** Zips within zips, and how many of them in all. */
  archiveDepth: 3,
  archives: 20,
  /** The zip of a whole class, which may be of any size. */
  classEntries: 500_000,
  /** A course system's receipt or list of submissions. */
  metadataBytes: 200 * MB,
} as const;

export function formatBytes(bytes: number): string {
  return bytes < MB ? `${Math.ceil(bytes / KB)} KB` : `${Math.ceil((10 * bytes) / MB) / 10} MB`;
}
