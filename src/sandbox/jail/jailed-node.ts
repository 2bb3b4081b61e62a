// Starts one of Gradebox's own programs in bubblewrap, as a second wall around its isolates.
import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { distPath, findManifest, gradingPackages, packageRoot } from "../../base/installation.js";
import { installedEngines } from "../host/notice.js";
import { startBwrap, type BwrapOptions, type Wrapped } from "./bwrap.js";
import { DEVICES, LIBRARY_FOLDERS, mount, systemMounts } from "./mounts.js";
import { findProgram, isWithin } from "./paths.js";
import { asUser, isRoot, WORKER_USER } from "./spare-user.js";

let mounts: string[] | undefined;

/** The folder that holds a package and what it depends on. For pnpm that is its whole store. */
function storeOf(manifest: string): string {
  const store =
    /^.*\/node_modules\/\.pnpm(?=\/)/.exec(manifest) ?? /^.*\/node_modules(?=\/)/.exec(manifest);
  return store?.[0] ?? dirname(manifest);
}

/** Only the built code and its packages, since a checkout may also hold a course and its marks. */
function ownFiles(): string[] {
  const manifests = [...installedEngines(), ...gradingPackages()].flatMap(
    (name) => findManifest(name) ?? [],
  );
  const stores = [
    ...new Set(manifests.flatMap((path) => [path, realpathSync.native(path)]).map(storeOf)),
  ];
  return [
    distPath(),
    join(packageRoot, "package.json"),
    ...stores.filter((store) => !stores.some((other) => other !== store && isWithin(other, store))),
  ];
}

/**
 * Undefined where there is no bubblewrap. Node's parent inside has the id 1. The process stays in
 * Gradebox's process group, so that Ctrl-C and Ctrl-Z reach it. Give it no terminal in `stdio`.
 */
export function startJailedNode(
  args: string[],
  { env, stdio }: Pick<BwrapOptions, "env" | "stdio">,
): Wrapped | undefined {
  const bwrap = process.platform === "linux" && findProgram("bwrap");
  const user = isRoot() ? asUser(WORKER_USER) : [];
  if (!bwrap || !user) return undefined;
  mounts ??= systemMounts(
    [...LIBRARY_FOLDERS, "/bin", "/usr/bin"],
    [...ownFiles().flatMap((path) => mount("--ro-bind", path)), "--dir", process.cwd()],
    [packageRoot],
  );
  return startBwrap(bwrap, {
    mounts: ["--proc", "/proc", ...DEVICES, ...mounts, "--remount-ro", "/"],
    command: [...user, process.execPath, ...args],
    env,
    stdio,
  });
}
