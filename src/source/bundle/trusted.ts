// Bundles an instructor's own code from disk. Students' code never comes this way.
import { build, type BuildOptions, type Plugin } from "esbuild";
import { realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { UserError } from "../../base/errors.js";
import {
  aliasedPath,
  isRelative,
  specifierFor,
  withoutExtension,
} from "../../base/module-paths.js";
import type { TypeScriptOptions } from "../../base/sources.js";
import { USUAL_TYPESCRIPT } from "./compile.js";
import { firstError } from "./esbuild-error.js";
import type { ModuleId } from "./modules.js";
import { packageModule } from "./specifiers.js";

export interface Bundled {
  code: string;
  map: string;
  /** The absolute path of every file that went in. */
  inputs: string[];
  /** Some file among them is an ES module. */
  hasModule: boolean;
}

/** The modules that the sandbox has one copy of, and that so stay imports. */
export interface SandboxImports {
  starter: string;
  /** The paths within `starter`. */
  starterFiles: string[];
  provided: string[];
  graded: string[];
  aliases?: Record<string, string>;
  packages: Record<string, ModuleId>;
  typescript?: TypeScriptOptions;
}

/** Leaves the imports of those modules in the bundle, each as a relative path from `entry`. */
function leaveImports(
  entry: string,
  { starter, starterFiles, provided, graded, aliases, packages }: SandboxImports,
): Plugin {
  // esbuild knows a file by its real path, but a student's imports start from its place in the starter.
  const places = starterFiles.map((path) => resolve(starter, path));
  const folderOf = new Map(places.map((place) => [realpathSync(place), dirname(place)]));
  function nameAt(file: string): string | undefined {
    const path = withoutExtension(relative(starter, file).replaceAll(sep, "/"));
    const exact = [...provided, ...graded].find(
      (name) => name === path || name === `${path}/index`,
    );
    // Code outside the starter imports a provided module as if it lay in a student's project.
    return (
      exact ??
      (path.startsWith("../")
        ? provided.find((name) => basename(name) === basename(path))
        : undefined)
    );
  }
  return {
    name: "sandbox imports",
    setup(builder) {
      builder.onResolve({ filter: /./ }, ({ path, kind, importer, resolveDir }) => {
        if (kind === "entry-point") return undefined;
        const aliased = aliasedPath(path, aliases);
        if (!isRelative(path) && !aliased)
          return isBuiltin(path) || packageModule(path, packages)
            ? { path, external: true }
            : undefined;
        const from = folderOf.get(importer) ?? resolveDir;
        const name = nameAt(aliased ? resolve(starter, aliased) : resolve(from, path));
        if (name === undefined)
          return aliased
            ? builder.resolve(`./${aliased}`, { kind, resolveDir: starter })
            : undefined;
        return { path: specifierFor(name, entry), external: true };
      });
    },
  };
}

async function bundle(folder: string, options: BuildOptions): Promise<Bundled> {
  try {
    const { outputFiles, metafile } = await build({
      absWorkingDir: folder,
      outfile: "bundle.js",
      bundle: true,
      target: "es2023",
      logLevel: "silent",
      sourcesContent: false,
      tsconfigRaw: { compilerOptions: USUAL_TYPESCRIPT },
      ...options,
      write: false,
      metafile: true,
    });
    const output = (name: string): string =>
      outputFiles.find(({ path }) => basename(path) === name)?.text ?? "";
    const inputs = Object.keys(metafile.inputs).map((path) => resolve(folder, path));
    const hasModule = Object.values(metafile.inputs).some(({ format }) => format !== "cjs");
    return { code: output("bundle.js"), map: output("bundle.js.map"), inputs, hasModule };
  } catch (error) {
    const first = firstError(error);
    const { file = "", line = 1 } = first.location ?? {};
    const place = `${relative(".", resolve(folder, file))}:${line}`;
    throw new UserError(`The grader does not compile. ${place}: ${first.text}`);
  }
}

/** A script for the host, from a few lines that export what the folder's files define. */
export function bundleGrader(folder: string, entry: string): Promise<Bundled> {
  return bundle(folder, {
    stdin: { contents: entry, resolveDir: folder },
    format: "cjs",
    platform: "node",
    sourcemap: "external",
    external: ["gradebox", "fast-check"],
  });
}

/** An ESLint config and its plugins as one script, which imports `tools` where it is run. */
export async function bundleLintConfig(file: string, tools: string[]): Promise<string> {
  const { code } = await bundle(dirname(file), {
    entryPoints: [file],
    format: "cjs",
    platform: "node",
    external: tools,
    // No folder of the instructor's is there when it is run.
    banner: { js: 'var __dirname = "/project", __filename = "/project/eslint.config.js";' },
    define: {
      "import.meta.dirname": "__dirname",
      "import.meta.filename": "__filename",
      "import.meta.url": '"file:///C:/project/eslint.config.js"',
    },
  });
  return code;
}

/** One module, with all that it imports but `imports`. `file` is a path within `folder`. */
export async function bundleForSandbox(
  folder: string,
  file: string,
  imports: SandboxImports,
  { minify }: Pick<BuildOptions, "minify"> = {},
): Promise<string> {
  const options = {
    entryPoints: [`./${file}`],
    plugins: [leaveImports(file, imports)],
    minify,
    tsconfigRaw: { compilerOptions: imports.typescript ?? USUAL_TYPESCRIPT },
  };
  const { code, hasModule } = await bundle(folder, { ...options, format: "esm" });
  const isCommonJs = !hasModule || file.endsWith(".json");
  return isCommonJs ? (await bundle(folder, { ...options, format: "cjs" })).code : code;
}

export async function bundleForBrowser(
  folder: string,
  file: string,
  globalName: string,
): Promise<string> {
  const options: BuildOptions = { entryPoints: [file], format: "iife", globalName, minify: true };
  return (await bundle(folder, options)).code;
}
