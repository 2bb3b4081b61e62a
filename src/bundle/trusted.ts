// Bundles an instructor's own code from disk. Students' code never comes this way.
import { build, type BuildOptions, type Message, type Plugin } from "esbuild";
import { basename, relative, resolve } from "node:path";
import { UserError } from "../errors.js";

export interface Bundled {
  code: string;
  map: string;
  /** The absolute path of every file that went in. */
  inputs: string[];
}

/** Leaves provided modules as imports, so that the sandbox has one copy of each. */
function leaveProvided(provided: string[]): Plugin {
  return {
    name: "provided",
    setup(builder) {
      builder.onResolve({ filter: /^\./ }, ({ path, kind }) => {
        const name = basename(path).replace(/\.[jt]s$/, "");
        const isProvided = kind !== "entry-point" && provided.includes(name);
        return isProvided ? { path: `./${name}`, external: true } : undefined;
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
      tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
      ...options,
      write: false,
      metafile: true,
    });
    const output = (name: string): string =>
      outputFiles.find(({ path }) => basename(path) === name)?.text ?? "";
    const inputs = Object.keys(metafile.inputs).map((path) => resolve(folder, path));
    return { code: output("bundle.js"), map: output("bundle.js.map"), inputs };
  } catch (error) {
    const [first] = (error as { errors?: Message[] }).errors ?? [];
    if (!first) throw error;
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

export async function bundleForSandbox(
  folder: string,
  file: string,
  provided: string[],
  options: Pick<BuildOptions, "format" | "minify"> = {},
): Promise<string> {
  const plugins = [leaveProvided(provided)];
  return (await bundle(folder, { entryPoints: [file], format: "cjs", plugins, ...options })).code;
}

export async function bundleForBrowser(
  folder: string,
  file: string,
  globalName: string,
): Promise<string> {
  const options: BuildOptions = { entryPoints: [file], format: "iife", globalName, minify: true };
  return (await bundle(folder, options)).code;
}
