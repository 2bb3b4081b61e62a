// Which files of a whole project are worth reading. Most of one is the starter's, or data.
import { isLibrary, isScriptFile, isSourceFile } from "../../../base/file-kinds.js";
import type { Sources } from "../../../base/sources.js";
import { firstFew } from "../../../base/text/first-few.js";
import { compareText } from "../../../intake/file-names.js";
import type { ShownComment } from "../../comments/types.js";
import { blamesOf } from "./panels.js";
import type { ShownCheck } from "./redact.js";

const WRITTEN_BY_HAND = /\.(md|sql|graphql|prisma)$/i;
const MOST_NAMED = 8;
/** In the order in which such files are listed. */
const REASONS = ["data", "a library", "unchanged"] as const;

export interface ListedFile {
  path: string;
  text: string;
  /** Why it is set aside, if it is not the student's own work. */
  aside?: (typeof REASONS)[number];
}

/** A project's files with the student's own work first: graded files, scripts, pages, then prose. */
export function listProject(
  { files, entries }: Sources,
  starter: Record<string, string> = {},
): ListedFile[] {
  const graded = new Set(Object.values(entries));
  const bare = (text: string): string => text.replace(/\s+/g, "");
  function asideOf(path: string, text: string): ListedFile["aside"] {
    if (Object.hasOwn(starter, path) && bare(starter[path]!) === bare(text)) return "unchanged";
    if (!isSourceFile(path) && !WRITTEN_BY_HAND.test(path)) return "data";
    return !graded.has(path) && isLibrary(path, text) ? "a library" : undefined;
  }
  const rankOf = ({ path, aside }: ListedFile): number =>
    aside
      ? 4 + REASONS.indexOf(aside)
      : [graded.has(path), isScriptFile(path), isSourceFile(path), true].indexOf(true);
  return Object.entries(files)
    .map(([path, text]) => ({ path, text, aside: asideOf(path, text) }))
    .sort((a, b) => rankOf(a) - rankOf(b) || compareText(a.path, b.path));
}

/** The student's own work and the files that failures or comments point at, and the rest's names. */
export function shownFiles(
  sources: Sources | undefined,
  starter: Record<string, string> | undefined,
  checks: readonly ShownCheck[],
  comments: readonly ShownComment[] = [],
): { files: Record<string, string>; unshown?: string } {
  if (!sources?.isProject) return { files: sources?.files ?? {} };
  const all = listProject(sources, starter);
  const pointedAt = [...blamesOf(checks), ...comments.flatMap(({ lines }) => lines ?? [])].map(
    ({ file }) => file,
  );
  const isShown = ({ path, aside }: ListedFile): boolean => !aside || pointedAt.includes(path);
  const rest = all.filter((file) => !isShown(file));
  const names = [
    ...Object.keys(sources.binaries ?? {}),
    ...rest.map(({ path, aside }) => `${path} (${aside})`),
  ];
  return {
    files: Object.fromEntries(all.filter(isShown).map(({ path, text }) => [path, text])),
    unshown: names.length > 0 ? `Not shown here: ${firstFew(names, MOST_NAMED)}.` : undefined,
  };
}
