// Keeps a hidden suite's files of answers from the student's code. The solution's run shows which
// they are: those that the tests read, and that the solution had no use for.
import { randomInt } from "node:crypto";
import { CODE } from "../../../sandbox/guest/harness/protocol.js";
import type { ClosedFiles, SuiteMaterial } from "../material.js";

/** Stands for the working folder, which decides where a test's relative paths lead. */
const FOLDER = ".";

export interface FileGuard {
  files: string[];
  /** `callers` are innermost first. Gives the file's key, or nothing to keep it shut. */
  ask(kind: "use" | "look", file: string, callers: string[]): number | undefined;
}

/**
 * Opens a file only at the lines that opened one in the solution's run. Any line of a test would not
 * do, since a student can export `readFileSync.bind(…)`, which leaves no frame of its own.
 */
export function guardOf({ files, readers }: ClosedFiles): FileGuard {
  return {
    files: files.length > 0 ? [...files, FOLDER] : [],
    ask: (_kind, _file, [caller = ""]) =>
      readers.includes(caller) ? randomInt(2 ** 30) : undefined,
  };
}

/** Watches the solution's run, and refuses nothing. */
export class FileSurvey implements FileGuard {
  readonly files: string[];
  readonly #ofTests: Set<string>;
  readonly #ofCode = new Set<string>();
  readonly #readers = new Set<string>();

  constructor({ data, sources }: SuiteMaterial) {
    const paths = Object.keys(data);
    this.files = paths.length > 0 ? [...paths, FOLDER] : [];
    // A file that a test imports is among the data too, as the test spells out its name.
    this.#ofTests = new Set(paths.filter((path) => Object.hasOwn(sources.files, path)));
  }

  ask(kind: "use" | "look", file: string, callers: string[]): number {
    // A package that opens a file in a later turn shows no caller, and may be working for the code.
    if (callers.includes(CODE) || (kind === "use" && callers.length === 0)) this.#ofCode.add(file);
    else if (kind === "use") {
      this.#ofTests.add(file);
      this.#readers.add(callers[0]!);
    }
    return 0;
  }

  get closed(): ClosedFiles {
    const isClosed = (file: string): boolean =>
      file !== FOLDER && !this.#ofCode.has(file) && !this.#ofCode.has(FOLDER);
    return {
      files: [...this.#ofTests].filter(isClosed).sort(),
      readers: [...this.#readers].sort(),
    };
  }
}
