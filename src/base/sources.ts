/** One student's code, as plain data. */
export interface Sources {
  /** The graded files and all they import, as text by relative path with forward slashes. */
  files: Record<string, string>;
  /** The path that holds each graded module that was found: `{ Stack: "src/stack.ts" }`. */
  entries: Record<string, string>;
  /** Why a file was left out: by module name for a graded file, by path for a helper. */
  problems: Record<string, string>;
  /** The student's `.d.ts` files by path, where the assignment asks for them. */
  declarations?: Record<string, string>;
  /** The files are a whole project, and each lies at its path in that project. */
  isProject?: true;
  /** In base64 by path: a whole project's files that are no text, or the data of a student's own tests. */
  binaries?: Record<string, string>;
}

/** Says that students hand in a whole project. `Sources` then has each file by its path in it. */
export interface ProjectLayout {
  /** The paths of the solution's files that are the students' to write or to keep. */
  students: string[];
  /** The paths of the tests, helpers, fixtures, settings and provided files. Ours always count. */
  instructors: string[];
  /** The students' code that the starter has as the solution does. It need not be handed in. */
  finished?: string[];
  /**
   * `hashOf` the base64 of each binary starter file, by path. A student's equal copy is left out of
   * `Sources`, since the starter's files are laid under theirs.
   */
  starterHashes?: Record<string, string>;
}

/** The options of a tsconfig.json that change what a `.ts` file does when it runs. */
export interface TypeScriptOptions {
  useDefineForClassFields: boolean;
  experimentalDecorators: boolean;
}

/** What intake needs to know of an assignment. A module is named by its path, without extension. */
export interface ExpectedFiles {
  /** The modules that students hand in. */
  files: string[];
  /** Modules that are read if they are there, even unimported, and never missed. */
  optional?: string[];
  /** The modules that always come from the grader. Students' copies are left out. */
  provided: string[];
  /** The extension by module, where the solution's is not ".ts". It serves only to word messages. */
  extensions?: Record<string, string>;
  /** Short names for imports, as in a tsconfig.json's paths: `{ "@/*": "src/*" }`. */
  aliases?: Record<string, string>;
  /** From the solution's tsconfig.json, if it has one. */
  typescript?: TypeScriptOptions;
  /** Types are marked, so declaration files are read too. */
  declarations?: true;
  /** The starter files, as text by path, so that an untouched copy never hides real work. */
  starter?: Record<string, string>;
  project?: ProjectLayout;
}
