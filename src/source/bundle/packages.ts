// The npm packages that an assignment allows, taken file by file from the instructor's install.
import { build, type Metafile, type Plugin } from "esbuild";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { findManifest } from "../../base/installation.js";
import { withoutExtension } from "../../base/module-paths.js";
import { builtInName, whyModuleIsMissing } from "../../base/node/catalogue.js";
import { filesIn } from "../../base/storage/folders.js";
import { commandLine } from "../../base/text/command-line.js";
import { firstError } from "./esbuild-error.js";
import { link, plainModule } from "./link.js";
import { moduleId, type CodeModule, type Module, type ModuleId } from "./modules.js";
import { packageName } from "./specifiers.js";

export interface Packages {
  modules: Record<ModuleId, Module>;
  /** The module behind each specifier that students may import. */
  specifiers: Record<string, ModuleId>;
  versions: Record<string, string>;
}

/** Of a larger package, only the main module and the listed ones are taken. */
const WHOLE_PACKAGE_BYTES = 4 * 2 ** 20;
const MOST_BYTES = 32 * 2 ** 20;

type Inputs = Metafile["inputs"];

/** `listed` holds names such as "lodash", and modules within a package, such as "date-fns/locale". */
export async function packPackages(listed: string[], folder: string): Promise<Packages> {
  const packages: Packages = { modules: {}, specifiers: {}, versions: {} };
  if (listed.length === 0) return packages;
  const further: string[] = [];
  const plain = new Set<string>();
  for (const name of new Set(listed.map(packageName))) {
    const home = findPackage(name, folder);
    const manifest = JSON.parse(readFileSync(join(home, "package.json"), "utf8")) as Manifest;
    packages.versions[name] = manifest.version;
    further.push(...submodules(home, manifest).map((path) => `${name}/${path}`));
    if (manifest.exports === undefined) plain.add(name);
  }
  // A package may hold scripts of its own that don't compile, which must not cost its main module.
  const inputs = await trace([...listed, ...further], folder, plain).catch(() =>
    trace(listed, folder, plain),
  );
  const { "<stdin>": entry, ...files } = inputs;
  if (Object.values(files).reduce((sum, { bytes }) => sum + bytes, 0) > MOST_BYTES)
    throw new UserError(
      `The packages come to over ${MOST_BYTES / 2 ** 20} MB of code. Allow fewer.`,
    );
  const names = namesOf(files);
  for (const { original, path, external } of entry!.imports) {
    if (!external) packages.specifiers[original!] = moduleId("package", names.get(path)!);
  }
  const absent = listed.find((specifier) => !(specifier in packages.specifiers));
  if (absent) throw new UserError(`"packages" lists ${absent}, which has no module to import.`);
  for (const path of names.keys()) addFile(path, files, names, folder, packages.modules);
  return packages;
}

interface Manifest {
  version: string;
  exports?: unknown;
}

/** The folder of a package, as code in `folder` would find it. */
export function installedPackage(name: string, folder: string): string | undefined {
  const manifest = findManifest(name, join(realpathSync(folder), "index.js"));
  return manifest && realpathSync(dirname(manifest));
}

function findPackage(name: string, folder: string): string {
  const home = installedPackage(name, folder);
  if (home) return home;
  const cure = commandLine(["npm", "install", name]);
  throw new UserError(
    `"packages" lists ${name}, which is not installed. Run "${cure}" in ${folder} or a folder above it.`,
  );
}

/** The paths that might be imported from within a package. Tracing drops those it does not export. */
function submodules(home: string, { exports }: Manifest): string[] {
  const scripts = filesIn(home).filter(
    (path) => /\.[cm]?js$/.test(path) && !/(^|\/)(bin|tests?)\//.test(path),
  );
  if (scripts.reduce((sum, path) => sum + statSync(join(home, path)).size, 0) > WHOLE_PACKAGE_BYTES)
    return [];
  const exported = Object.keys(Object(exports)).filter((key) => /^\.\/[^*]+$/.test(key));
  const stems = scripts.map((path) => withoutExtension(path).replace(/\/index$/, ""));
  return [...new Set([...exported.map((key) => key.slice(2)), ...stems])].sort();
}

/**
 * Leaves out what cannot be found, as a package may try for another that is optional. The `plain`
 * packages have no `exports`, and so one kind of module.
 */
const lenient = (plain: Set<string>): Plugin => ({
  name: "lenient",
  setup(builder) {
    builder.onResolve(
      { filter: /^[^./]/ },
      async ({ path, kind, resolveDir, pluginData, importer }) => {
        if (pluginData) return undefined;
        // Each call of `resolve` reads the package's folder afresh, which takes lodash seconds in all.
        if (importer === "<stdin>" && plain.has(packageName(path))) return undefined;
        if (isBuiltin(path)) return { path, external: true };
        // A package with both kinds of module is taken as CommonJS throughout, so there is one copy.
        for (const each of ["require-call", "import-statement"] as const) {
          const found = await builder.resolve(path, {
            kind: each,
            resolveDir,
            importer,
            pluginData: kind,
          });
          if (found.errors.length === 0) return { path: found.path };
        }
        return { path, external: true };
      },
    );
  },
});

async function trace(specifiers: string[], folder: string, plain: Set<string>): Promise<Inputs> {
  // With a `catch`, an import that leads nowhere is no error.
  const contents = specifiers
    .map((each) => `import(${JSON.stringify(each)}).catch(() => {});`)
    .join("\n");
  try {
    const { metafile } = await build({
      ...{
        stdin: { contents, resolveDir: folder },
        absWorkingDir: folder,
        plugins: [lenient(plain)],
      },
      ...{
        bundle: true,
        platform: "node",
        format: "esm",
        mainFields: ["main", "module"],
        conditions: [],
      },
      ...{ write: false, metafile: true, logLevel: "silent", tsconfigRaw: {} },
    });
    return metafile.inputs;
  } catch (error) {
    const first = firstError(error);
    throw new UserError(
      `Only packages of pure JavaScript can be allowed. ${first.location?.file}: ${first.text}`,
    );
  }
}

/** Names without the instructor's folders, so that a pack is the same on every machine. */
function namesOf(files: Inputs): Map<string, string> {
  const taken = new Set<string>();
  const named = Object.keys(files)
    .sort()
    .map((path): [string, string] => {
      let name = path.replace(/^.*node_modules\/|^(\.\.\/)+/, "");
      while (taken.has(name)) name = `node_modules/${name}`;
      taken.add(name);
      return [path, name];
    });
  return new Map(named);
}

function addFile(
  path: string,
  files: Inputs,
  names: Map<string, string>,
  folder: string,
  modules: Packages["modules"],
): void {
  const links: CodeModule["links"] = {};
  for (const { path: target, original = target, external } of files[path]!.imports) {
    if (external && builtInName(original)) continue;
    if (!external) links[original] = moduleId("package", names.get(target)!);
    else {
      const why = isBuiltin(original)
        ? whyModuleIsMissing(original.replace(/^node:/, ""))
        : "it is not installed";
      const reason = `Cannot import "${original}", which a package needs: ${why}`;
      links[original] = moduleId("unresolved", original);
      modules[links[original]] = { kind: "unresolved", specifier: original, reason };
    }
  }
  const name = names.get(path)!;
  const code = codeOf(path, readFileSync(resolve(folder, path), "utf8"), files);
  modules[moduleId("package", name)] = { ...code, path: `node_modules/${name}`, links };
}

function codeOf(path: string, text: string, files: Inputs): Omit<CodeModule, "path" | "links"> {
  const { format, imports } = files[path]!;
  if (format === "esm" || imports.some(({ kind }) => kind === "dynamic-import"))
    return link(text).module;
  const script = path.endsWith(".json") ? `module.exports = ${text}` : text.replace(/^#!/, "//");
  return plainModule(path, script);
}
