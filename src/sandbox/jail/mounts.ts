// Bubblewrap's arguments for showing real folders. All of them are shown read-only.
import * as fs from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { isWithin } from "./paths.js";

/** The folders of /usr are named one by one, as a course may lie in /usr/src or /usr/share. */
export const LIBRARY_FOLDERS = [
  ...["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"],
  // Distributions keep parts of their Node here.
  ...["/usr/share/nodejs", "/usr/share/icu", "/usr/share/zoneinfo"],
];
export const PROGRAM_FOLDERS = [
  ...["/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/libexec", "/usr/local/bin"],
  ...["/etc/alternatives", "/etc/fonts", "/usr/share/fonts", "/usr/share/perl", "/usr/share/perl5"],
  ...["/usr/share/postgresql", "/usr/share/postgresql-common", "/usr/share/pgsql"],
];
/** Globally installed packages may hold graders and their solutions. */
const GLOBAL_PACKAGES = ["/usr/lib/node_modules", "/usr/local/lib/node_modules"];

/** The folder above is made first, because bubblewrap would close it to every other user. */
export function mount(
  how: "--ro-bind" | "--dev-bind" | "--symlink",
  source: string,
  shown = source,
): string[] {
  return ["--dir", dirname(shown), how, source, shown];
}

/** There is no terminal among these. */
export const DEVICES: string[] = [
  ...["null", "zero", "random", "urandom"].map((name) => mount("--dev-bind", `/dev/${name}`)),
  ...["stdin", "stdout", "stderr"].map((name, fd) =>
    mount("--symlink", `fd/${fd}`, `/dev/${name}`),
  ),
  mount("--symlink", "/proc/self/fd", "/dev/fd"),
].flat();

/** Shows a link as a link, so that it leads to what the jail has at that place. */
export function showEntry(real: string, shown = real): string[] {
  const stats = fs.lstatSync(real, { throwIfNoEntry: false });
  if (!stats) return [];
  return stats.isSymbolicLink()
    ? mount("--symlink", fs.readlinkSync(real), shown)
    : mount("--ro-bind", real, shown);
}

/** This Node, and the libraries that it has loaded from outside the system's folders. */
function nodeFiles(): string[] {
  const loaded = new Set(fs.readFileSync("/proc/self/maps", "utf8").match(/\/.*\.so[.\d]*$/gm));
  const libraries = [...loaded]
    .filter((path) => !LIBRARY_FOLDERS.some((folder) => isWithin(folder, path)))
    .flatMap((path) =>
      // The loader asks for a library by a shorter name, which is a link beside it.
      fs
        .readdirSync(dirname(path))
        .filter((name) => name.startsWith(basename(path).replace(/(-[.\d]+)?\.so[.\d]*$/, "")))
        .map((name) => join(dirname(path), name))
        .filter((file) => fs.existsSync(file) && fs.realpathSync(file) === path),
    );
  return [process.execPath, ...libraries];
}

let node: string[] | undefined;

/**
 * Shows the system's `folders`, this Node, and the `extras` at their own paths. Where the working
 * folder or one of `secrets` lies within a system folder, that branch of it is covered.
 */
export function systemMounts(folders: string[], extras: string[], secrets: string[]): string[] {
  const branches = [process.cwd(), ...secrets].flatMap((secret) =>
    folders
      .filter((folder) => isWithin(folder, dirname(secret)))
      .map((folder) => join(folder, relative(folder, secret).split(sep)[0]!)),
  );
  const covered = [...new Set([...GLOBAL_PACKAGES, ...branches])].filter(
    (path) => fs.existsSync(path) && fs.realpathSync(path) === path,
  );
  return [
    ...folders.flatMap((folder) => showEntry(folder)),
    ...covered.flatMap((path) => ["--tmpfs", path]),
    ...(node ??= nodeFiles()).flatMap((path) => mount("--ro-bind", path)),
    ...extras,
    ...covered.flatMap((path) => ["--remount-ro", path]),
  ];
}
