import type { AdviceTable } from "../../../../base/node/missing.js";

/** Without the ending "Sync". */
export const MISSING_OPERATIONS: AdviceTable = {
  "Files here have no owners, modes or times to set: leave it out.":
    "chown chmod fchown fchmod lchown lchmod utimes futimes lutimes",
  "Files here have no links: use copyFile.": "link symlink readlink",
  "Use readdir.": "glob opendir",
  "Use mkdtemp and rm.": "mkdtempDisposable",
  "Use readFile and writeFile.": "readv writev fdatasync statfs",
};

export const NO_WATCHING = "Only this program changes the files, so there is nothing to watch.";
