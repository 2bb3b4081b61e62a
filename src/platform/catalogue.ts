/** The modules of Node's that students' code can import. Each is a file in ./modules. */
export const MODULES: readonly string[] = [];

/** The globals that come from those modules: a module's name, and its export if not the whole. */
export const GLOBALS: Record<string, [module: string, name?: string]> = {};

/** The name in MODULES that an import means. */
export function platformName(specifier: string): string | undefined {
  const name = specifier.replace(/^node:/, "");
  return MODULES.includes(name) ? name : undefined;
}

/** The built form of one of MODULES, in the installation's assets. */
export function platformAsset(name: string): string {
  return `platform-${name.replaceAll("/", "-")}.js`;
}

/** What to tell a student who imports one of Node's modules that is not in MODULES. */
export function whyModuleIsMissing(name: string): string {
  return `Node's ${name} does not exist in the sandbox`;
}
