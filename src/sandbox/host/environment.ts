import type { Modules } from "../../source/bundle/modules.js";
import type { Limits } from "./limits.js";

/** What an assignment puts around every submission. */
export interface Environment {
  /** The provided modules, the adapters and the allowed packages. */
  modules: Modules;
  provided: string[];
  /** Files that hold more than one graded export. */
  sharedFiles: Set<string>;
  /** The files that students' code can read, in base64 by path. */
  data: Record<string, string>;
  limits: Limits;
}
