/** What the host asks of the guest's one entry point. */
export const enum Operation {
  Define,
  Share,
  Request,
  Signal,
}

export interface LoadRequest {
  /** Each module's imports: the id that a specifier leads to. */
  links: Record<string, Record<string, string>>;
  /** Why a module cannot be loaded, by id. */
  unloadable: Record<string, string>;
  entry: string;
  exportName: string;
  /** A default export under any name will do, as nothing else in the file is graded. */
  isOnlyExport: boolean;
  adapter: [module: string, name: string] | null;
  /** For each provided module by id, the exports that get other values. */
  constants: object;
  /** Functions of the solution that stand in for the student's own. */
  lent: { module: string; name: string }[];
  hideSource: boolean;
  forbidden: string[];
}

/** It travels encoded. An object is the number that `construct` replied with. */
export type Request =
  | ["load", LoadRequest]
  | ["begin", seed: number | null, printLimit: number]
  | ["call", args: unknown[], reportArguments: boolean]
  | ["construct", args: unknown[]]
  | ["method", args: unknown[], object: number, name: string]
  | ["read", object: number, name: string]
  | ["tally", encodedArgs: string, draws: number]
  | ["connect", args: unknown[]]
  | ["settle"]
  | ["audit"];

/** The first item of a reply. Its content, what was printed, and the arguments follow. */
export const enum Status {
  /** The content is the encoded result. */
  Returned,
  /** The content is the error's name, message and stack. */
  Threw,
  /** A promise is open, and "settle" asks again. */
  Pending,
  /** The content is a rule's name and a detail. */
  Broke,
}

export type Rule =
  | "unloadable"
  | "no-export"
  | "not-callable"
  | "no-method"
  | "too-large"
  | "never-settles"
  | "forbidden"
  | "tampered";
