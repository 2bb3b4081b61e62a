// Imports that name a package or one of Node's modules.
import { isBuiltin } from "node:module";
import { withoutExtension } from "../../base/module-paths.js";
import { whyModuleIsMissing } from "../../base/node/catalogue.js";
import type { ImportTarget } from "./file-module.js";
import type { ModuleId } from "./modules.js";

/** "lodash" of "lodash/fp", and "@scope/name" of "@scope/name/part". */
export function packageName(specifier: string): string {
  return /^(@[^/]*\/)?[^/]*/.exec(specifier)![0];
}

export function packageModule(
  specifier: string,
  packages: Record<string, ModuleId>,
): ModuleId | undefined {
  const forms = [specifier, withoutExtension(specifier).replace(/\/index$/, "")];
  const listed = forms.find((each) => Object.hasOwn(packages, each));
  return listed === undefined ? undefined : packages[listed];
}

export function packageTarget(specifier: string, packages: Record<string, ModuleId>): ImportTarget {
  return packageModule(specifier, packages) ?? { why: whyNoPackage(specifier, packages) };
}

function whyNoPackage(specifier: string, packages: Record<string, ModuleId>): string {
  if (isBuiltin(specifier)) return whyModuleIsMissing(specifier.replace(/^node:/, ""));
  const name = packageName(specifier);
  const allowed = [...new Set(Object.keys(packages).map(packageName))];
  if (allowed.includes(name))
    return `that part of ${name} is not available here. Import from "${name}" itself`;
  const others = allowed.length > 0 ? `only ${allowed.join(", ")}` : "none";
  return `of packages, this assignment allows ${others}. A file of your own is imported as "./name"`;
}
