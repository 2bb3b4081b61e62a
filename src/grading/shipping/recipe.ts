// Describes the instructor's installed packages, so that another machine can install the same ones.
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { messageOf, UserError } from "../../base/errors.js";
import { decodeText } from "../../base/text/decode.js";
import { ProjectFiles } from "../assignment/project-files.js";
import type { Pack, PackageRecipe } from "../assignment/types.js";
import { manifestIn, workspacePatternsOf, type Manifest } from "../project/packages.js";
import { holdsAddon, nameAt, placeOfPackage, versionAt } from "./installed.js";

export const LOCKFILES = ["npm-shrinkwrap.json", "package-lock.json"];
/** What an install goes by. The scripts are left out, as npm runs some despite --ignore-scripts. */
const INSTALL_FIELDS =
  /^(name|version|bin|workspaces|overrides|(dev|optional|peer)?dependencies(meta)?)$/i;

interface Lock {
  packages?: Record<
    string,
    { version?: string; resolved?: string; link?: boolean; hasInstallScript?: boolean }
  >;
}

function readLock(path: string): Lock {
  try {
    return Object(JSON.parse(decodeText(readFileSync(path))));
  } catch (error) {
    throw new UserError(`${path} cannot be read. ${messageOf(error)}`);
  }
}

/** A project's pack for another machine, which has a recipe in the place of this machine's paths. */
export function shipped(pack: Pack): Pack {
  return pack.installed ? { ...pack, installed: undefined, recipe: recipeOf(pack) } : pack;
}

/** `isKept` says which of the project's manifests the recipe may tell of. */
export function recipeOf(
  { project, installed }: Pack,
  isKept: (path: string) => boolean = () => true,
): PackageRecipe {
  const { folder } = installed!;
  const all = ProjectFiles.inFolders(folder);
  const manifestAt = (home: string): Manifest => manifestIn(join(folder, home))!;
  const homes = all.paths
    .filter((path) => posix.basename(path) === "package.json" && isKept(path))
    .map((path) => posix.dirname(path));
  const membersOf = (root: string): string[] => {
    const patterns = workspacePatternsOf(manifestAt(root));
    const fits = picomatch(patterns.map((each) => posix.join(root, each).replace(/\/$/, "")));
    return homes.filter((home) => home !== root && fits(home));
  };
  const withPackages = homes.filter((home) =>
    project!.packageFolders.includes(posix.join(home, "node_modules")),
  );
  const members = withPackages.flatMap(membersOf);
  const roots = withPackages.filter((home) => !members.includes(home));

  const recipe: PackageRecipe = { roots, files: {}, versions: {}, addons: [], names: [] };
  const add = (path: string, content: string | Buffer): void =>
    void (recipe.files[path] = Buffer.from(content).toString("base64"));
  for (const root of roots) {
    const lockPath = LOCKFILES.map((name) => posix.join(root, name)).find((path) =>
      all.places.has(path),
    );
    const lock = lockPath && withoutLostFolders(readLock(join(folder, lockPath)), root, homes);
    if (lock) add(lockPath, `${JSON.stringify(lock, null, 2)}\n`);
    if (allowsPeerConflicts(join(folder, root, ".npmrc")))
      add(posix.join(root, ".npmrc"), "legacy-peer-deps=true\n");
    const addons = addonsIn(join(folder, root));
    recipe.addons.push(...addons.map((place) => posix.join(root, place)));

    // The loop also visits the folders that a manifest names as its packages.
    const visited = new Set([root, ...membersOf(root)]);
    for (const home of visited) {
      const fields = Object.entries(manifestAt(home)).filter(([key]) => INSTALL_FIELDS.test(key));
      const manifest: Manifest & { name?: string; allowScripts?: object } =
        Object.fromEntries(fields);
      const versions: Record<string, string> = (recipe.versions[home] = {});
      for (const list of [manifest.dependencies ?? {}, manifest.devDependencies ?? {}]) {
        for (const [name, range] of Object.entries(list)) {
          const local = posix.join(home, range.replace(/^file:/, ""));
          if (all.places.has(local)) add(local, all.bytes(local));
          else if (range.startsWith("file:") && homes.includes(local)) visited.add(local);
          const place = placeOfPackage(folder, home, name);
          if (!place || !isDownloaded(join(folder, place))) continue;
          const version = (versions[name] = versionAt(folder, place));
          if (!lock) list[name] = /[:/]/.test(range) ? range : version;
          else if (lock.packages && lock.packages[posix.relative(root, place)]?.version !== version)
            throw new UserError(
              `${join(folder, lockPath)} does not list ${name} ${version}, which is installed, so other machines would get other packages. Run "npm install" in ${join(folder, root)}.`,
            );
        }
      }
      if (home === root && addons.length > 0)
        manifest.allowScripts = Object.fromEntries(addons.map((place) => [nameAt(place), true]));
      add(posix.join(home, "package.json"), JSON.stringify(manifest));
      if (home !== root && manifest.name) recipe.names.push(manifest.name);
    }
  }
  const downloaded = project!.packageFolders.flatMap((path) => namesIn(join(folder, path)));
  return { ...recipe, names: [...new Set([...recipe.names, ...downloaded])].sort() };
}

/** A workspace is only a link, to a folder of the project's own. */
function isDownloaded(path: string): boolean {
  return existsSync(path) && /[\\/]node_modules[\\/]/.test(realpathSync(path));
}

function namesIn(packages: string): string[] {
  return readdirSync(packages)
    .filter((name) => !name.startsWith("."))
    .flatMap((name) =>
      name.startsWith("@")
        ? readdirSync(join(packages, name)).map((own) => `${name}/${own}`)
        : name,
    )
    .filter((name) => isDownloaded(join(packages, name)));
}

/** Only this one setting is taken from an .npmrc, since the others may be passwords. */
function allowsPeerConflicts(npmrc: string): boolean {
  return existsSync(npmrc) && /^\s*legacy-peer-deps\s*=\s*true/m.test(readFileSync(npmrc, "utf8"));
}

/** The packages that have an install script and hold native code, which that script may have made. */
function addonsIn(root: string): string[] {
  const record = ["node_modules/.package-lock.json", ...LOCKFILES]
    .map((path) => join(root, path))
    .find(existsSync);
  const places = record
    ? Object.entries(readLock(record).packages ?? {})
        .filter(([path, entry]) => entry.hasInstallScript && path.includes("node_modules/"))
        .map(([path]) => path)
    : [];
  return places.filter((place) => holdsAddon(join(root, place)));
}

/** The lockfile without the workspaces that are not among `homes`. */
function withoutLostFolders(lock: Lock, root: string, homes: string[]): Lock {
  if (!lock.packages) return lock;
  const isLost = (path: string): boolean =>
    !homes.includes(posix.join(root, path.replace(/(^|\/)node_modules\/.*/, "")));
  const kept = Object.entries(lock.packages).filter(
    ([path, { link, resolved = "" }]) => !isLost(path) && !(link && isLost(resolved)),
  );
  // Version 2 repeats everything under "dependencies", for an npm that is older than our Node.
  const { dependencies, ...rest } = lock as Lock & { dependencies?: unknown };
  return { ...rest, packages: Object.fromEntries(kept) };
}
