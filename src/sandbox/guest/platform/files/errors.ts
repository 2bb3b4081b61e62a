import { notice } from "gradebox:runtime";

const KNOWN = {
  ENOENT: [-2, "no such file or directory"],
  EBADF: [-9, "bad file descriptor"],
  EACCES: [-13, "permission denied"],
  EEXIST: [-17, "file already exists"],
  ENOTDIR: [-20, "not a directory"],
  EISDIR: [-21, "illegal operation on a directory"],
  EINVAL: [-22, "invalid argument"],
  EMFILE: [-24, "too many open files"],
  ENOSPC: [-28, "no space left on device"],
  ENAMETOOLONG: [-36, "name too long"],
  ENOTEMPTY: [-39, "directory not empty"],
} as const;

/** What was asked of the file system, in the words that Node's errors use. */
export interface Call {
  syscall: string;
  path?: string;
  dest?: string;
}

export function fileError(code: keyof typeof KNOWN, call: Call, more = ""): Error {
  const [errno, text] = KNOWN[code];
  if (code === "ENOSPC" || code === "EMFILE") notice("limit", text);
  const { syscall, path, dest } = call;
  const paths =
    (path === undefined ? "" : ` '${path}'`) + (dest === undefined ? "" : ` -> '${dest}'`);
  return Object.assign(
    new Error(`${code}: ${text}, ${syscall}${paths}${more}`),
    { errno, code },
    call,
  );
}
