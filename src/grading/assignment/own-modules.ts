// The assignment's own code that runs in the sandbox: provided modules, adapters and players.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { tokenizer, tokTypes } from "acorn";
import { UserError } from "../../base/errors.js";
import { isRelative } from "../../base/module-paths.js";
import type { Sources, ExpectedFiles } from "../../base/sources.js";
import { filesIn } from "../../base/storage/folders.js";
import { link } from "../../source/bundle/link.js";
import {
  moduleId,
  type CodeModule,
  type Module,
  type ModuleId,
} from "../../source/bundle/modules.js";
import { packageModule } from "../../source/bundle/specifiers.js";
import { bundleForSandbox, type SandboxImports } from "../../source/bundle/trusted.js";
import type { Folders } from "./locate.js";
import type { Pack } from "./types.js";

export interface PackingContext {
  folders: Folders;
  wanted: ExpectedFiles;
  packages: Pack["packages"];
  /** The project's own runner takes over from the isolate where that cannot load a provided file. */
  isProject: boolean;
}

const EXTENSIONS = [".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json"];

function findFile(folder: string, name: string): string | undefined {
  return EXTENSIONS.map((each) => name + each).find((file) => existsSync(join(folder, file)));
}

function importsOf(
  { folders, wanted, packages }: PackingContext,
  graded: string[],
): SandboxImports {
  const { starter } = folders;
  const { provided, aliases, typescript } = wanted;
  return {
    starter,
    starterFiles: filesIn(starter),
    provided,
    graded,
    aliases,
    packages,
    typescript,
  };
}

export async function packOwnModules(
  around: PackingContext,
  graderCode: string,
): Promise<Pack["modules"]> {
  const { folders, wanted } = around;
  const adapters = join(folders.grader, "adapters");
  const entries = await Promise.all([
    ...wanted.provided.map((name) => packProvided(name, around)),
    ...adapterNames(adapters, graderCode).map((name) =>
      packModule("adapter", adapters, name, around),
    ),
  ]);
  return Object.fromEntries(entries);
}

/**
 * Only the adapters that a string in the grader names, so that a kit gets none that serves a hidden
 * check. The checks cannot say, as a game may make its subjects while it is played.
 */
function adapterNames(folder: string, graderCode: string): string[] {
  const files = existsSync(folder) ? readdirSync(folder).sort() : [];
  const named = new Set<string>();
  for (const token of files.length > 0 ? tokenizer(graderCode, { ecmaVersion: "latest" }) : []) {
    const isText = token.type === tokTypes.string || token.type === tokTypes.template;
    const pieces = isText ? String((token as { value?: unknown }).value).split(".") : [];
    if (pieces.length === 2) named.add(pieces[0]!);
  }
  return files
    .filter((file) => file.endsWith(".ts"))
    .map((file) => basename(file, ".ts"))
    .filter((name) => named.has(name));
}

async function packProvided(name: string, around: PackingContext): Promise<[ModuleId, Module]> {
  try {
    return await packModule("provided", around.folders.starter, name, around);
  } catch (error) {
    if (!around.isProject || !(error instanceof UserError)) throw error;
    return [
      moduleId("provided", name),
      { kind: "unresolved", specifier: name, reason: error.message },
    ];
  }
}

async function packModule(
  role: "provided" | "adapter",
  folder: string,
  name: string,
  around: PackingContext,
): Promise<[ModuleId, CodeModule]> {
  const { wanted, packages } = around;
  const path = findFile(folder, name);
  if (!path) throw new UserError(`There is no ${name}.ts in ${folder}.`);
  // A provided module may build on the student's files. An adapter is handed the one that it needs.
  const imports = importsOf(around, role === "provided" ? wanted.files : []);
  const javascript = await bundleForSandbox(folder, path, imports);
  const { specifiers, module } = link(javascript, {
    findChanges: role === "provided",
    source: readFileSync(join(folder, path), "utf8"),
  });
  const links = [...specifiers.keys()].flatMap((specifier) => {
    const target = posix.join(posix.dirname(path), specifier);
    const id = isRelative(specifier)
      ? moduleId(wanted.provided.includes(target) ? "provided" : "graded", target)
      : packageModule(specifier, packages);
    return id ? [[specifier, id] as const] : [];
  });
  return [moduleId(role, name), { ...module, path, links: Object.fromEntries(links) }];
}

/** Players may share code, as each is bundled. In a kit they are opponents, and not for reading. */
export async function packPlayer(
  name: string,
  around: PackingContext,
  minify: boolean,
): Promise<Pack["players"][number]> {
  const { folders, wanted } = around;
  const folder = join(folders.grader, "players", name);
  const sources: Sources = { files: {}, entries: {}, problems: {} };
  const imports = importsOf(around, []);
  for (const file of wanted.files) {
    const path = findFile(folder, file);
    if (!path) continue;
    sources.entries[file] = path;
    sources.files[path] = await bundleForSandbox(folder, path, imports, { minify });
  }
  if (Object.keys(sources.files).length === 0)
    throw new UserError(`The player "${name}" has no files in ${folder}.`);
  return { name, sources };
}
