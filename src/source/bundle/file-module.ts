// Makes a module of one file, with a link for each of its imports.
import { absentName, platformName } from "../../base/node/catalogue.js";
import type { Compiled } from "./compile.js";
import { plainModule } from "./link.js";
import { moduleId, type Module, type ModuleId, type Modules } from "./modules.js";
import { locateLine, locateOffset } from "./places.js";
import { syntaxFailure, unresolvedModule } from "./unloadable.js";

/** The module that an import leads to, or why there is none, with the path in the project that it names. */
export type ImportTarget = ModuleId | { why: string; path?: string };

export interface OwnedFile {
  owner: "student" | "solution" | "test";
  path: string;
  text: string;
}

/** Each import that leads nowhere gets a module too, which is added to `modules`. */
export function fileModule(
  { owner, path, text }: OwnedFile,
  compiled: Compiled,
  follow: (specifier: string) => ImportTarget,
  modules: Modules,
): Module {
  if ("error" in compiled) {
    const location = compiled.line ? locateLine({ path, text }, compiled.line) : undefined;
    return { kind: "broken", failure: syntaxFailure(path, compiled.error, location) };
  }
  const { linked, ...stripped } = compiled;
  const origin =
    owner === "solution" ? undefined : { path, text, edits: linked.edits, ...stripped };
  function linkTo(specifier: string, offset: number): ModuleId | undefined {
    if (platformName(specifier)) return undefined;
    const target = follow(specifier);
    if (typeof target === "string") return target;
    if (absentName(specifier)) return undefined;
    const id = moduleId("unresolved", `${owner} ${path} ${specifier}`);
    // Editors add unused imports unasked. TypeScript drops them, so they cost nothing in JavaScript.
    modules.set(
      id,
      owner !== "test" && linked.needless.has(specifier)
        ? plainModule(specifier, "")
        : unresolvedModule(specifier, target, () => origin && locateOffset(origin, offset)),
    );
    return id;
  }
  const links = [...linked.specifiers]
    .map(([specifier, offset]) => [specifier, linkTo(specifier, offset)])
    .filter(([, id]) => id !== undefined);
  return { ...linked.module, path, links: Object.fromEntries(links), origin };
}
