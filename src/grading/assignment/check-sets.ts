// What `suite` and `ownTests` need of an assignment's folder, and which of it a kit may hold.
import { UserError } from "../../base/errors.js";
import type { ExpectedFiles } from "../../base/sources.js";
import type { Material } from "../../checks/judges/check-set.js";
import { pathsOf } from "../../checks/suites/material.js";
import { readProject } from "../project/read-project.js";
import { readFaults } from "./faults.js";
import type { Grader, NamedSet } from "./grader.js";
import { solutionIn, type Folders } from "./locate.js";
import { limitsOf, listOf } from "./settings.js";
import { filesOfSolution } from "./students-files.js";
import { readSuites } from "./suite-files.js";
import type { Pack, PackedProject } from "./types.js";

export interface ReadSets extends Pick<ExpectedFiles, "files" | "optional"> {
  materials: Pack["materials"];
  project?: PackedProject;
}

export function ownTestFiles(sets: NamedSet[]): string[] {
  return sets.flatMap(({ set: { request } }) => (request.kind === "own tests" ? request.file : []));
}

/** Reads the sets' material, and works out which files are the students'. */
export async function readSets(
  { definition, checks, sets }: Grader,
  folders: Folders,
  given: Pick<ExpectedFiles, "provided" | "aliases">,
): Promise<ReadSets> {
  const own = ownTestFiles(sets);
  const suites = sets.flatMap(({ set: { request }, ...named }) =>
    request.kind === "suite" ? { ...named, request } : [],
  );
  const read = suites.length > 0 ? await readSuites(suites, folders, given, own) : undefined;
  const project = suites.some(({ request }) => request.command)
    ? await readProject(
        folders,
        {
          ...given,
          suites,
          ownTests: own,
          data: listOf("data", definition),
          limits: limitsOf(definition),
        },
        read!,
      )
    : undefined;
  if (read?.needed.length === 0 && !project) {
    throw new UserError(
      `The tests import no file of the students'. Those lie in ${solutionIn(folders)}, ` +
        "outside test/, tests/ and __tests__/, and are not listed as provided.",
    );
  }
  const ofFiles = checks.filter(({ check }) => !check.subject).map(({ check }) => check.part);
  const materials: Pack["materials"] = { ...read?.materials };
  for (const { id, set } of sets) {
    if (set.request.kind === "own tests")
      materials[id] = await readFaults(set.request, folders, given, ofFiles);
  }

  const subjects = [...checks.map(({ check }) => check.subject), definition.game?.player];
  const named = [...subjects.flatMap((subject) => subject?.file ?? []), ...(read?.needed ?? [])];
  const { files, optional = [] } =
    named.length === 0 && ofFiles.length > 0 && !project
      ? filesOfSolution(solutionIn(folders), given)
      : { files: named, optional: read?.optional };
  const others = [...new Set(optional)].filter((name) => !files.includes(name));
  return {
    materials,
    project,
    files: [...new Set([...files, ...own])],
    optional: others.length > 0 ? others : undefined,
  };
}

/** The material of `sets`, or of all, without any solution. */
export function materialsForKit(all: Pack["materials"], sets?: NamedSet[]): Pack["materials"] {
  const forKit = (material: Material): Material =>
    material.kind === "suite" ? material : { kind: material.kind, subjects: material.subjects };
  const ids = sets?.map(({ id }) => id) ?? Object.keys(all);
  return Object.fromEntries(ids.map((id) => [id, forKit(all[id]!)]));
}

/** Without the files that only hidden suites use, wherever the instructor keeps them. */
export function withoutHiddenFiles(
  files: Record<string, string>,
  all: Pack["materials"],
  sets: NamedSet[],
): Record<string, string> {
  const pathsIn = (materials: Material[]): string[] =>
    materials.flatMap((material) => (material.kind === "suite" ? pathsOf(material) : []));
  const hidden = new Set(pathsIn(Object.values(all)));
  const shown = sets.filter((set) => !set.hidden);
  for (const path of pathsIn(shown.map(({ id }) => all[id]!))) hidden.delete(path);
  return Object.fromEntries(Object.entries(files).filter(([path]) => !hidden.has(path)));
}
