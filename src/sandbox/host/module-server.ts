// Hands a guest the modules that it asks for, one at a time, so that none is compiled unless used.
import { posix } from "node:path";
import { messageOf } from "../../base/errors.js";
import { readAsset } from "../../base/installation.js";
import { withoutExtension } from "../../base/module-paths.js";
import {
  absentName,
  INTERNAL_MODULES,
  MODULES,
  platformAsset,
  whyModuleIsMissing,
} from "../../base/node/catalogue.js";
import { plainModule } from "../../source/bundle/link.js";
import {
  moduleId,
  type CodeModule,
  type Module,
  type ModuleId,
  type Modules,
} from "../../source/bundle/modules.js";
import type { ModuleAnswer } from "../guest/protocol.js";
import { explainSyntaxError } from "./explain.js";
import type { GuestContext } from "./guest-context.js";

const PLATFORM = new Map(
  [...MODULES, ...INTERNAL_MODULES].map((name) => [moduleId("platform", name), name]),
);
const platformModules = new Map<ModuleId, CodeModule>();

function platformModule(id: ModuleId): CodeModule | undefined {
  const name = PLATFORM.get(id) ?? absentName(id.replace(/^platform:/, "node:"));
  if (name !== undefined && !platformModules.has(id)) {
    const code = PLATFORM.has(id) ? readAsset(platformAsset(name)) : standInFor(name);
    platformModules.set(id, plainModule(name, code));
  }
  return platformModules.get(id);
}

function standInFor(absent: string): string {
  const args = JSON.stringify([`node:${absent}`, whyModuleIsMissing(absent)]);
  return `module.exports = require("node:internal/absent")(...${args});`;
}

/** Where the graded files lie, so that code can write beside itself. They are the same for everyone. */
export function gradedFolders(modules: Modules): string[] {
  return [...modules].flatMap(([id, module]) => {
    const isGraded =
      module.kind === "code" && id === moduleId("graded", withoutExtension(module.path));
    return isGraded && module.path.includes("/") ? `${posix.dirname(module.path)}/` : [];
  });
}

/** A module that this Node's engine cannot parse is marked as broken in `modules`. */
export function serveModule(id: ModuleId, modules: Modules, context: GuestContext): ModuleAnswer {
  const module: Module | undefined = modules.get(id) ?? platformModule(id);
  switch (module?.kind) {
    case "code":
      try {
        const { path, links, imports, isAsync, isModule = false, changingExports } = module;
        const slot = context.define(id, module);
        return { kind: "code", slot, path, links, imports, isAsync, isModule, changingExports };
      } catch (error) {
        if (context.isGone || !(error instanceof SyntaxError)) throw error;
        modules.set(id, {
          kind: "broken",
          failure: explainSyntaxError(module, messageOf(error), modules),
        });
        return { kind: "broken" };
      }
    case "overlay":
      return { ...module, imports: ["ours"] };
    case "unresolved":
      return { kind: "unresolved", reason: module.reason };
    default:
      return { kind: "broken" };
  }
}
