import type { ExpectedFiles, ProjectLayout, Sources } from "../../base/sources.js";
import type { Check } from "../../checks/judges/check.js";
import type { Material } from "../../checks/judges/check-set.js";
import type { Limits } from "../../sandbox/host/limits.js";
import type { Module, ModuleId } from "../../source/bundle/modules.js";

export interface CheckOutline {
  id: string;
  part: string;
  title: string;
  points: number;
  hidden: boolean;
  hint?: string;
  /** The module that it calls, where it has an export as its subject. */
  file?: string;
  /** It plays whole games, so `check` reports it after the quick ones. */
  slow: boolean;
  /** Given for a check that has no export as its subject. */
  kind?: Check["kind"];
  sealedTitle?: string;
  sealedPart?: string;
}

/** Points that a person gives. */
export interface RubricItem {
  id: string;
  title: string;
  points: number;
}

/** What commands need to know of an assignment, without running its grader. */
export interface Outline extends ExpectedFiles {
  title: string;
  parts: string[];
  checks: CheckOutline[];
  rubric: RubricItem[];
  /** The hidden checks that were left out, when this is the copy in a student's kit. */
  withheld?: { checks: number; points: number };
  /** Students hand in a whole project. */
  isProject?: true;
  hasGame: boolean;
  commands: string[];
}

/** What a project's own runner needs, besides each suite's files. Files are in base64 by path. */
export interface PackedProject {
  layout: ProjectLayout;
  /** The instructor's files that every suite gets: settings, shared helpers and provided files. */
  shared: Record<string, string>;
  /** The starter's other files. Each stands in where a student has not handed it in. */
  starter: Record<string, string>;
  /** The paths of its node_modules folders. */
  packageFolders: string[];
  /** Changes when a package is installed or updated. */
  packagesHash: string;
  refusedPackages: string[];
  /** What the solution imports as if it were a package, and is none. Nobody need decide on these. */
  aliases: string[];
}

/** How another machine gets a project's packages. Its paths are those in the project. */
export interface PackageRecipe {
  /** The folders in which npm installs. */
  roots: string[];
  /** All that npm needs, in base64. Where there is no lockfile, the manifests give exact versions. */
  files: Record<string, string>;
  /** By a manifest's folder, the instructor's version of each package that it lists. */
  versions: Record<string, Record<string, string>>;
  /** The folders of the packages whose native code an install script may have made. */
  addons: string[];
  /** The names of all the packages that code can import. */
  names: string[];
}

/** An assignment as plain data, so that any process can grade it. */
export interface Pack {
  id: string;
  /** Changes whenever anything that could change a result does. */
  fingerprint: string;
  outline: Outline;
  /** The grader as one CommonJS script, and its source map. */
  grader: { code: string; map: string };
  /** The provided modules, the adapters and the allowed packages, which run beside the student's. */
  modules: Record<ModuleId, Module>;
  /** The module behind each specifier of those packages. */
  packages: Record<string, ModuleId>;
  /** The instructor's version of each of them, by name. */
  packageVersions: Record<string, string>;
  /** The files that students' code can read, in base64 by path. */
  data: Record<string, string>;
  limits: Limits;
  /** The text files that a student starts from, by path: handout, starter files, provided modules. */
  starter: Record<string, string>;
  /** What checks put aside for themselves when the assignment was packed, by check id. */
  prepared: Record<string, unknown>;
  /** The tests of each suite, and the faults for students' own tests, by the id of their set. */
  materials: Record<string, Material>;
  project?: PackedProject;
  /** Where that project is installed on this machine. It is no part of the fingerprint. */
  installed?: { folder: string; cacheFolder?: string };
  /** Takes the place of `installed` in a pack that has left the instructor's machine. */
  recipe?: PackageRecipe;
  /** What is wrong with the faults for students' own tests. */
  testFaults?: string[];
  /** Absent from a student's kit. */
  solution?: Sources;
  /** The solution's answers to the public checks, for a kit, which has no solution to ask. */
  recorded?: Record<string, string>;
  /** The assignment's own players, weakest first. */
  players: { name: string; sources: Sources }[];
  /** A browser script that sets `gradeboxReplay.default` to the game's ReplayDrawing. */
  replayScript?: string;
}
