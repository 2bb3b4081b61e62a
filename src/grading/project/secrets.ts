// Where an assignment has a hidden suite, a file of the instructor's is secret until it is seen to be public.
import { posix } from "node:path";
import { withoutExtension } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { isSettingsFile } from "../../intake/test-files.js";
import type { ProjectFiles } from "../assignment/project-files.js";
import { importsOf } from "../assignment/test-imports.js";

/** Tools find these by their names alone, and apply them to the folder in which they lie. */
const FOUND_UNNAMED =
  /(?<=^|\/)(__mocks__\/.*|\w+\.(config|workspace)\.\w+|setupTests\.\w+|\.\w+(rc(\.\w+)?|ignore)|(package|[jt]sconfig)\.json|yarn\.lock|mocha\.opts)$/;

export interface PublicSide extends Pick<ExpectedFiles, "aliases"> {
  /** The provided files and those of public suites. */
  paths: string[];
  /** Students' files bring in their folders' settings. What they import counts only if a public test loads them. */
  students: string[];
  /** The public suites' commands, as text. */
  commands: string;
}

/** Those of `candidates` that the public side does not find, name or import, directly or not. */
export async function secretsAmong(
  candidates: string[],
  { paths, students, commands, aliases }: PublicSide,
  files: ProjectFiles,
): Promise<string[]> {
  const isFound = (path: string): boolean =>
    FOUND_UNNAMED.test(path) &&
    [...paths, ...students].some((other) => other.startsWith(path.replace(FOUND_UNNAMED, "")));
  const open = new Set([
    ...paths,
    ...candidates.filter(isFound),
    ...namedIn(commands, ".", candidates),
  ]);
  // The loop also visits what is added on the way.
  for (const path of open) {
    const imports = await importsOf(path, files, aliases);
    const named = isSettingsFile(path)
      ? namedIn(withoutScripts(files.text(path)), posix.dirname(path), candidates)
      : [];
    for (const next of [...imports.files, ...imports.mentioned, ...named]) open.add(next);
  }
  return candidates.filter((path) => !open.has(path));
}

/** A script in package.json may be the very one that runs the hidden suite. */
function withoutScripts(settings: string): string {
  return settings.replace(/"scripts"\s*:\s*\{("(\\.|[^"\\])*"|[^"}])*\}/, "");
}

/** The files whose paths from `folder` stand in the text. One with a slash may lack its extension. */
function namedIn(text: string, folder: string, paths: string[]): string[] {
  const words = new Set(text.replaceAll("<rootDir>", ".").match(/[\w@./-]+/g));
  return paths.filter((path) => {
    const name = posix.relative(folder, path);
    const short = [name, `./${name}`].filter((each) => each.includes("/")).map(withoutExtension);
    return [name, `./${name}`, ...short].some((each) => words.has(each));
  });
}
