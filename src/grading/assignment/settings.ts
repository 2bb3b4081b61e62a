// What an assignment's `data`, `aliases` and `limits` come to.
import { readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { UserError } from "../../base/errors.js";
import { filesIn } from "../../base/storage/folders.js";
import type { Assignment } from "../../checks/verbs/assignment.js";
import { DEFAULT_LIMITS, HIGHEST_LIMITS, type Limits } from "../../sandbox/host/limits.js";
import { matching } from "./files.js";
import type { Folders } from "./locate.js";

const MOST_DATA_MB = 16;
/** What lies in these is never given to students' code, whatever a pattern matches. */
const SECRET = /^(solution|right|wrong|starter)\/|^(hidden|grader)\.ts$/;

export function listOf(option: "data" | "packages", definition: Assignment): string[] {
  const value: unknown = definition[option] ?? [];
  if (Array.isArray(value) && value.every((each) => typeof each === "string" && each !== ""))
    return value;
  const example = option === "data" ? '["words.txt", "maps/*.csv"]' : '["lodash"]';
  throw new UserError(`"${option}" must be a list of names, such as ${example}.`);
}

/** The data files in base64 by path: from the starter, or else from the assignment's own folder. */
export function readData(patterns: string[], { starter, grader }: Folders): Record<string, string> {
  const files = new Map<string, string>();
  for (const pattern of patterns) {
    const inStarter = matching(filesIn(starter), pattern);
    const [folder, found] =
      inStarter.length > 0
        ? [starter, inStarter]
        : [grader, matching(filesIn(grader), pattern).filter((path) => !SECRET.test(path))];
    if (found.length === 0)
      throw new UserError(`"data" lists ${pattern}, but there is no such file in ${starter}.`);
    for (const path of found) files.set(path, join(folder, path));
  }
  requireRoomFor([...files.values()]);
  return Object.fromEntries([...files].map(([path, file]) => [path, readFileSync(file, "base64")]));
}

export function requireRoomFor(dataFiles: string[]): void {
  if (dataFiles.reduce((sum, file) => sum + statSync(file).size, 0) > MOST_DATA_MB * 2 ** 20)
    throw new UserError(`The files that "data" lists come to over ${MOST_DATA_MB} MB. List fewer.`);
}

export function aliasesOf({ aliases }: Assignment): Record<string, string> | undefined {
  if (aliases === undefined) return undefined;
  const entries = Object.entries(Object(aliases) as object);
  const fits = ([name, path]: [string, unknown]): boolean =>
    typeof path === "string" && /^[^*.][^*]*\*?$/.test(name) && !/^(\/|\.\.)/.test(path);
  if (typeof aliases !== "object" || Array.isArray(aliases) || !entries.every(fits))
    throw new UserError(`"aliases" must give one path for each name, as in { "@/*": "src/*" }.`);
  return Object.fromEntries(entries.map(([name, path]) => [name, posix.normalize(path)]));
}

export function limitsOf({ limits }: Assignment): Limits {
  const chosen = { ...DEFAULT_LIMITS };
  for (const name of ["cpuSeconds", "memoryMb"] as const) {
    const value = (chosen[name] = limits?.[name] ?? DEFAULT_LIMITS[name]);
    if (typeof value === "number" && value >= DEFAULT_LIMITS[name] && value <= HIGHEST_LIMITS[name])
      continue;
    throw new UserError(
      `"limits" needs a ${name} from ${DEFAULT_LIMITS[name]} to ${HIGHEST_LIMITS[name]}, not ${JSON.stringify(value)}.`,
    );
  }
  return chosen;
}
