// Separates a student's tests and their helpers from the student's implementation.
import { posix } from "node:path";
import {
  hasBaseNameOf,
  importedPath,
  isOwnImport,
  moduleKey,
  pathsIn,
  projectOf,
  resolveImport,
  withoutExtension,
} from "../../../base/module-paths.js";
import type { Sources, ExpectedFiles } from "../../../base/sources.js";
import { decodeText } from "../../../base/text/decode.js";
import { dataNamedIn } from "../../../intake/named-data.js";
import { isSnapshotOf, placeBeside } from "../../../intake/test-data.js";
import { isTestFile } from "../../../intake/test-files.js";

export interface TestSide {
  /** The test file's path among `files`. */
  path: string;
  /** It, its helpers and its snapshots, laid out as in the assignment. */
  files: Record<string, string>;
  /** The student's data files that those name, in base64 and laid out likewise. */
  data: Record<string, string>;
  /** The student's file behind each module of the implementation that those import. */
  implementation: Sources["entries"];
}

export interface TestLayout {
  /** The module that holds the tests. It must be among the entries. */
  file: string;
  wanted: ExpectedFiles;
  subjects: string[];
  /** All the solution's modules. Without them, whatever is no test counts as implementation. */
  modules?: string[];
}

export function testSideOf(sources: Sources, layout: TestLayout): TestSide {
  const { file, wanted, subjects, modules } = layout;
  const project = projectOf(wanted, sources);
  const entry = sources.entries[file]!;
  const side: TestSide = {
    path: file + posix.extname(entry),
    files: {},
    data: {},
    implementation: {},
  };

  function moduleAt(place: string): string | undefined {
    const keys = [place, posix.join(place, "index")].map(moduleKey);
    return (
      (modules ?? subjects).find((name) => keys.includes(moduleKey(name))) ??
      subjects.find((name) => hasBaseNameOf(place, name)) ??
      (modules || isTestFile(place) ? undefined : withoutExtension(place))
    );
  }

  // By its place in the assignment, each file's path as it was handed in. The loop visits additions.
  const pending = new Map([[side.path, entry]]);
  for (const [place, path] of pending) {
    const text = (side.files[place] = sources.files[path]!);
    for (const specifier of pathsIn(text, wanted.aliases)) {
      if (!isOwnImport(specifier, wanted)) continue;
      const target = resolveImport(specifier, path, project);
      if (target.kind === "nothing" || target.kind === "provided") continue;
      const own = target.kind === "file" ? target.path : sources.entries[target.name];
      if (own === undefined || [...pending.values()].includes(own)) continue;
      const named = importedPath(specifier, place, wanted.aliases);
      const module = own.endsWith(".json") ? undefined : moduleAt(named);
      const isIndex = hasBaseNameOf(own, "index") && !hasBaseNameOf(named, "index");
      const stem = isIndex ? posix.join(named, "index") : withoutExtension(named);
      if (module === undefined) pending.set(stem + posix.extname(own), own);
      else side.implementation[module] = own;
    }
  }
  addData(side, sources, file);
  return side;
}

function addData(side: TestSide, sources: Sources, module: string): void {
  const { files, binaries = {}, entries } = sources;
  const bytesAt = (path: string): Buffer =>
    Object.hasOwn(files, path) ? Buffer.from(files[path]!) : Buffer.from(binaries[path]!, "base64");
  const paths = Object.keys({ ...files, ...binaries });
  const byPlace = new Map(paths.map((path) => [placeBeside(path, module, sources), path]));
  const places = [...byPlace.keys()].filter((place) => !place.startsWith("../"));
  const hasFileSnapshots = side.files[side.path]!.includes("toMatchFileSnapshot");
  for (const place of new Set(dataNamedIn(Object.values(side.files), places).flat())) {
    const bytes = bytesAt(byPlace.get(place)!);
    side.data[place] = bytes.toString("base64");
    if (hasFileSnapshots) side.files[place] ??= decodeText(bytes);
  }
  const snapshots = paths.find((path) => isSnapshotOf(path, entries[module]!));
  if (snapshots) side.files[`${side.path}.snapshot`] = decodeText(bytesAt(snapshots));
}
