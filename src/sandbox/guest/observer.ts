// How the runtime and Node's modules tell the test harness what code does. Outside a test file,
// nobody listens and every file is open.
export type Sight =
  /** Code was given an error for this feature, which the sandbox lacks. */
  | "lacks"
  /** Code read a member of this absent module. */
  | "read"
  /** Code met the seal or a limit. */
  | "limit"
  /** Code read the text of a function, which the compiler has reprinted. */
  | "source"
  /** The module with this id cannot be loaded. */
  | "module"
  /** Nothing is at this absolute path. */
  | "file"
  /** Code listed the folder at this absolute path, or needed it to be there. */
  | "folder"
  /** Code asked about this data file without opening it. */
  | "look";

export interface Observer {
  notice(sight: Sight, what: string): void;
  keyTo(dataFile: string): number | undefined;
  forCaller<Args extends unknown[], Result>(
    work: (...args: Args) => Result,
  ): (...args: Args) => Result;
}

let observer: Observer | undefined;

/** It holds until the next load. */
export function observeWith(given: Observer | undefined): void {
  observer = given;
}

export function notice(sight: Sight, what: string): void {
  observer?.notice(sight, what);
}

/**
 * Undefined if a data file is closed to the code that is running. Otherwise it is a number to add
 * to the file's descriptor, so that other code cannot guess that. "." stands for the working folder.
 */
export function keyTo(dataFile: string): number | undefined {
  return observer ? observer.keyTo(dataFile) : 0;
}

/** Makes work on files that is done later count as that of the code which is running now. */
export function forCaller<Args extends unknown[], Result>(
  work: (...args: Args) => Result,
): (...args: Args) => Result {
  return observer ? observer.forCaller(work) : work;
}
