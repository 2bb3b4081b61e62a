import { addTask, forCaller, withMissing } from "gradebox:runtime";
import { requireType } from "../errors.js";
import { contents } from "../files/contents.js";
import { exists, folders } from "../files/folders.js";
import { MISSING_OPERATIONS, NO_WATCHING } from "../files/missing.js";
import { Dirent, Stats } from "../files/stats.js";
import { createReadStream, createWriteStream } from "../files/streams.js";
import { load, PROMISIFY, withLazy } from "../lazy.js";

type Operation = (...args: unknown[]) => unknown;

function withCallback(name: string, operation: Operation): Operation {
  return (...args) => {
    const isOptional = name === "close" && args.length === 1;
    const callback = isOptional ? () => {} : (args.pop() as Operation);
    requireType(callback, "cb", "function");
    const work = forCaller(operation);
    addTask("io", () => {
      let result;
      try {
        result = work(...args);
      } catch (error) {
        return callback(error);
      }
      if (name === "read" || name === "write") return callback(null, result, args[1]);
      return result === undefined ? callback(null) : callback(null, result);
    });
  };
}

const fs: Record<string, unknown> = {
  existsSync: exists,
  exists: Object.assign(
    (path: unknown, callback: Operation) => void addTask("io", () => callback(exists(path))),
    { [PROMISIFY]: async (path: unknown) => exists(path) },
  ),
  createReadStream,
  createWriteStream,
  Dirent,
  Stats,
  constants: { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1, COPYFILE_EXCL: 1 },
};

for (const [name, operation] of Object.entries({ ...contents, ...folders })) {
  fs[`${name}Sync`] = operation;
  fs[name] = withCallback(name, operation as Operation);
}
for (const [advice, names] of Object.entries(MISSING_OPERATIONS)) {
  withMissing("fs", fs, { [advice]: names.replace(/\w+/g, "$& $&Sync") });
}
withMissing("fs", fs, {
  [NO_WATCHING]: "watch watchFile unwatchFile",
  "Use createReadStream or createWriteStream.":
    "ReadStream WriteStream FileReadStream FileWriteStream Utf8Stream",
  "Use readdir.": "Dir",
  "Use readFile.": "openAsBlob",
});

export default withLazy(fs, { promises: () => load("node:fs/promises") });
