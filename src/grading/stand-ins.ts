import type { Check } from "../judges/check.js";
import type { SandboxedEntrant } from "../sandbox/entrant.js";
import { reachable } from "../bundle/bundle.js";
import type { StandIns } from "../bundle/stand-ins.js";

/** The student's other graded files that these checks' files import, directly or not. */
export function importedFiles(student: SandboxedEntrant, checks: Check[]): string[] {
  const own = checks.map(({ subject }) => `graded:${subject.file}`);
  return [...reachable(student.modules, own)]
    .filter((id) => id.startsWith("graded:") && !own.includes(id))
    .map((id) => id.slice("graded:".length));
}

/** The ways in which ours can take the place of what a part leans on, from fewest pieces to most. */
export function standInsFor(
  student: SandboxedEntrant,
  checks: Check[],
  gradedFiles: string[],
): StandIns[] {
  const files = importedFiles(student, checks);
  const ownFiles = new Set(checks.map(({ subject }) => subject.file));
  const leanedOn = new Set(checks.flatMap(({ subject }) => subject.options.leansOn ?? []));
  const functions = [...leanedOn].map(({ file, name }) => ({ file, name }));
  const fileSets = [...(files.length > 1 ? files.map((file) => [file]) : []), files];
  const ways = fileSets
    .filter((set) => set.length > 0)
    .map((set): StandIns => ({ files: set, functions: [] }));
  // A lent function brings its own imports, which must be ours even if the student's has none.
  if (functions.length > 0)
    ways.push({ files: gradedFiles.filter((file) => !ownFiles.has(file)), functions });
  return ways;
}

export function describeStandIns({ files, functions }: StandIns): string {
  const pieces =
    functions.length > 0 ? functions.map(({ name }) => name) : files.map((file) => `${file}.ts`);
  return `with our ${pieces.join(" and ")} in place of yours`;
}
