import { posix } from "node:path";
import type { Sources, Wanted } from "../intake/types.js";

export type Target =
  | { kind: "provided" | "graded"; name: string }
  | { kind: "file"; path: string }
  | { kind: "nothing"; why: string };

const EXTENSION = /\.([cm]?[jt]s|json)$/i;
const PREFERRED_EXTENSIONS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", ".json"];

function stem(path: string): string {
  return path.replace(EXTENSION, "");
}

function findFile(paths: string[], wanted: string): string | undefined {
  const bases = [stem(wanted), posix.join(wanted, "index")];
  const candidates = [
    wanted,
    ...bases.flatMap((base) => PREFERRED_EXTENSIONS.map((e) => base + e)),
  ];
  const exact = candidates.find((candidate) => paths.includes(candidate));
  if (exact) return exact;
  // Windows and macOS ignore letter case, so the import worked on the student's own machine.
  return candidates
    .map((candidate) => paths.find((path) => path.toLowerCase() === candidate.toLowerCase()))
    .find((path) => path !== undefined);
}

/** Where an import leads: to the submission's own files or a provided module, and nowhere else. */
export function resolveImport(
  specifier: string,
  importer: string,
  sources: Sources,
  wanted: Wanted,
): Target {
  const nothing = (why: string): Target => ({
    kind: "nothing",
    why: `Cannot import "${specifier.slice(0, 100)}": ${why}`,
  });
  const relative = specifier.replaceAll("\\", "/");
  if (!/^\.\.?(\/|$)/.test(relative)) {
    return nothing('only your own files and the provided ones can be imported, as "./name"');
  }
  const baseName = stem(posix.basename(relative)).toLowerCase();
  const named = (name: string): boolean => name.toLowerCase() === baseName;
  const provided = wanted.provided.find(named);
  if (provided) return { kind: "provided", name: provided };

  const paths = Object.keys(sources.files);
  const wantedPath = posix.join(posix.dirname(importer), relative);
  // Course systems drop folders from an upload, which leaves a helper beside its importer.
  const besideImporter = posix.join(posix.dirname(importer), posix.basename(relative));
  const path = findFile(paths, wantedPath) ?? findFile(paths, besideImporter);
  const graded =
    wanted.files.find((name) => path !== undefined && sources.entries[name] === path) ??
    wanted.files.find((name) => named(name) && (!path || isSibling(path, sources.entries[name])));
  if (graded) return { kind: "graded", name: graded };
  if (path) return { kind: "file", path };
  const refused = findFile(Object.keys(sources.problems), wantedPath);
  return nothing(refused ? sources.problems[refused]! : "no such file was handed in");
}

/** An older upload of a graded file lies beside the one that intake chose. */
function isSibling(path: string, entry: string | undefined): boolean {
  return entry !== undefined && posix.dirname(path) === posix.dirname(entry);
}

/** Says so when an import found its file only by ignoring letter case. */
export function caseNote(specifier: string, importer: string, path: string): string | null {
  const [asked, found] = [stem(posix.basename(specifier)), stem(posix.basename(path))];
  if (asked === found || asked.toLowerCase() !== found.toLowerCase()) return null;
  return `${importer} imports "${specifier}", which was taken to mean ${path}.`;
}
