import { messageOf, UserError } from "../errors.js";

const NO_PERMISSION = "you may not write there. Change the permissions, or choose another place";
const FILE_IN_THE_WAY = "a file stands where a folder is needed. Choose another place";

const CAUSES: Record<string, string> = {
  ENOSPC: "the disk is full. Free some space",
  EDQUOT: "your disk quota is used up. Free some space",
  EFBIG: "it is larger than this system lets a file be. Raise the limit, or choose another disk",
  EROFS: "the disk is read-only. Choose another place",
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EISDIR: "it is a folder. Move it, or choose another name",
  ENOTDIR: FILE_IN_THE_WAY,
  EEXIST: FILE_IN_THE_WAY,
  ENOTEMPTY: "it has been filled meanwhile. Choose another name",
  ENOENT: "its folder is gone. Choose another place",
  ENAMETOOLONG: "the name is too long. Choose a shorter one",
};

/** Windows refuses to replace a file that a program has open, and says so in three ways. */
export function isHeldOpen(error: unknown): boolean {
  const { code = "", syscall } = error as NodeJS.ErrnoException;
  return syscall === "rename" && ["EPERM", "EACCES", "EBUSY"].includes(code);
}

function causeOf(error: unknown): string {
  if (isHeldOpen(error)) {
    return "another program, such as Excel, has it open, or it is read-only. Close it or make it writable";
  }
  const { code = "" } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? `${messageOf(error)}. Check the disk, or choose another place`;
}

/** A write that failed. The file is as it was before. */
export class WriteError extends UserError {
  constructor(path: string, cause: unknown) {
    super(`Could not write ${path}: ${causeOf(cause)}, then run the command again.`, { cause });
  }
}
