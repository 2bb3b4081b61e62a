import { existsSync, readFileSync, realpathSync } from "node:fs";
import { extname, join, relative, sep } from "node:path";
import { UserError } from "../../base/errors.js";
import { hashOf } from "../../base/hash.js";
import { buildId } from "../../base/installation.js";
import type { Sources, ExpectedFiles } from "../../base/sources.js";
import { filesIn } from "../../base/storage/folders.js";
import { decodeText } from "../../base/text/decode.js";
import type { Survey } from "../../checks/judges/check-set.js";
import { moduleName } from "../../checks/verbs/module-name.js";
import { collectSources } from "../../intake/collect.js";
import { packPackages } from "../../source/bundle/packages.js";
import { bundleForBrowser, bundleGrader } from "../../source/bundle/trusted.js";
import { readTypeScriptOptions } from "../../source/bundle/tsconfig.js";
import { cacheFolderOf } from "../project/surveys.js";
import { materialsForKit, ownTestFiles, readSets, withoutHiddenFiles } from "./check-sets.js";
import { entriesIn } from "./files.js";
import { confirmChecks, evaluateGrader, type Grader } from "./grader.js";
import { solutionIn, type Folders } from "./locate.js";
import { packOwnModules, packPlayer } from "./own-modules.js";
import { aliasesOf, limitsOf, listOf, readData } from "./settings.js";
import type { Outline, Pack } from "./types.js";

/** A student's pack is made without opening hidden.ts or the solution, from parts of the full one. */
export type Audience = "instructor" | { studentOf: Pack };

/** Where the grader has sets of checks, the instructor's pack lacks those until `withSurveys`. */
export async function buildPack(folders: Folders, audience: Audience): Promise<Pack> {
  const full = audience === "instructor" ? undefined : audience.studentOf;
  const isFull = full === undefined;
  const has = (path: string): boolean => existsSync(join(folders.grader, path));
  // Whole modules, so that a forgotten default export gets our message and not the compiler's.
  const entry =
    'import * as grader from "./grader.ts"; export default grader.default;' +
    (isFull && has("hidden.ts")
      ? 'import * as secret from "./hidden.ts"; export const hidden = secret.default ?? null;'
      : "");
  const { code, map, inputs } = await bundleGrader(folders.grader, entry);
  if (!isFull) refuseSecrets(inputs, folders);
  const grader = evaluateGrader({ code, map }, full && materialsForKit(full.materials));
  if (isFull) confirmChecks(grader, { code, map });
  const provided = (grader.definition.provided ?? []).map(moduleName);
  const given = { provided, aliases: aliasesOf(grader.definition) };
  const { files, optional, materials, project } = full
    ? {
        ...full.outline,
        project: full.project,
        materials: materialsForKit(full.materials, grader.sets),
      }
    : await readSets(grader, folders, given);
  const wanted = { files, optional, ...given };
  const forStudents = (byPath: Record<string, string>): Record<string, string> =>
    withoutHiddenFiles(byPath, full?.materials ?? materials, grader.sets);
  const outline = outlineOf(grader, wanted);
  outline.typescript = full
    ? full.outline.typescript
    : readTypeScriptOptions(solutionIn(folders), files);
  const starter = forStudents(readStarter(folders.starter));
  const packages = await packPackages(listOf("packages", grader.definition), packagesHome(folders));
  const around = { folders, wanted: outline, packages: packages.specifiers, isProject: !!project };
  const solution = isFull
    ? await readSolution(folders, { ...outline, starter, project: project?.layout }, grader)
    : undefined;
  outline.extensions = solution ? extensionsIn(solution) : full?.outline.extensions;
  const prepared: Pack["prepared"] = {};
  for (const { id, check } of grader.checks.filter(({ check }) => check.prepare)) {
    prepared[id] = full
      ? full.prepared[id]
      : await check.prepare!({
          folder: folders.grader,
          starterFolder: folders.starter,
          wanted: { ...wanted, extensions: outline.extensions },
          solution: solution!,
          packageVersions: packages.versions,
          project,
        });
  }

  const contents = {
    id: folders.id,
    outline,
    grader: { code, map },
    modules: { ...packages.modules, ...(await packOwnModules(around, code)) },
    packages: packages.specifiers,
    packageVersions: packages.versions,
    data: forStudents(readData(listOf("data", grader.definition), folders)),
    limits: limitsOf(grader.definition),
    starter,
    prepared,
    materials,
    project,
    solution,
    players: await Promise.all(
      (grader.definition.players ?? []).map((name) => packPlayer(name, around, !isFull)),
    ),
    replayScript: has("replay.ts")
      ? await bundleForBrowser(folders.grader, "./replay.ts", "gradeboxReplay")
      : undefined,
  };
  const installed =
    project && isFull
      ? { folder: solutionIn(folders), cacheFolder: cacheFolderOf(folders) }
      : undefined;
  return { ...contents, installed, fingerprint: hashOf([buildId(), contents]) };
}

/** Packages are looked for here and above. `new --from` puts them in the solution. */
function packagesHome(folders: Folders): string {
  const solution = solutionIn(folders);
  return existsSync(join(solution, "node_modules")) ? solution : folders.grader;
}

function extensionsIn({ entries }: Sources): ExpectedFiles["extensions"] {
  const unusual = Object.entries(entries)
    .map(([module, path]) => [module, extname(path)] as const)
    .filter(([, extension]) => extension !== ".ts");
  return unusual.length > 0 ? Object.fromEntries(unusual) : undefined;
}

/** Adds the checks that running the solution has brought to light. */
export function withSurveys(draft: Pack, surveys: Record<string, Survey>): Pack {
  const found = Object.entries(surveys);
  const materials = Object.fromEntries(found.map(([id, { material }]) => [id, material]));
  const grader = evaluateGrader(draft.grader, materials);
  const { files, optional, provided, aliases, extensions, typescript } = draft.outline;
  const remarks = found.flatMap(([, survey]) => survey.remarks);
  return {
    ...draft,
    outline: outlineOf(grader, { files, optional, provided, aliases, extensions, typescript }),
    materials,
    testFaults: remarks.filter(({ isFault }) => isFault).map(({ text }) => text),
    fingerprint: hashOf([draft.fingerprint, materials]),
  };
}

/** The inputs are real paths, and any file or folder of the assignment's may be a link. */
function refuseSecrets(inputs: string[], { grader, starter }: Folders): void {
  const given = filesIn(starter).map((path) => realpathSync(join(starter, path)));
  const ofSolution = filesIn(join(grader, "solution")).map((path) => join("solution", path));
  const [secret] = ["hidden.ts", "solution", ...ofSolution]
    .filter((name) => existsSync(join(grader, name)))
    .flatMap((name) => {
      const real = realpathSync(join(grader, name));
      return inputs
        .filter((path) => (path + sep).startsWith(real + sep) && !given.includes(path))
        .map((path) => join(name, relative(real, path)));
    });
  if (!secret) return;
  throw new UserError(
    `grader.ts imports ${secret}, which would put it in the students' kit. ` +
      "Use behavesLikeSolution, or move the check that needs it to hidden.ts.",
  );
}

function outlineOf({ definition, checks, sets }: Grader, wanted: ExpectedFiles): Outline {
  const parts = [...new Set(checks.map(({ check }) => check.part))];
  const secretParts = parts.filter((part) =>
    checks.every(({ hidden, check }) => check.part !== part || (hidden && check.isPartFromTests)),
  );
  return {
    title: definition.title,
    ...wanted,
    declarations: checks.some(({ check }) => check.kind === "files") || undefined,
    parts,
    checks: checks.map(
      ({ id, hidden, sealedTitle, check: { part, title, points, hint, kind, subject } }) => ({
        id,
        part,
        title,
        points,
        hidden,
        hint,
        slow: kind === "strength",
        ...(subject ? { file: subject.file } : { kind, sealedTitle }),
        ...(secretParts.includes(part) && {
          sealedPart: `Hidden part ${secretParts.indexOf(part) + 1}`,
        }),
      }),
    ),
    rubric: Object.entries(definition.rubric ?? {}).map(([id, item]) => ({ id, ...item })),
    isProject:
      sets.some(({ set: { request } }) => request.kind === "suite" && request.command) || undefined,
    hasGame: definition.game !== undefined,
    commands: Object.keys(definition.commands ?? {}),
  };
}

function readStarter(folder: string): Record<string, string> {
  const all = filesIn(folder).map((path) => [path, decodeText(readFileSync(join(folder, path)))]);
  // No text holds a zero, and nearly every picture or sound does.
  return Object.fromEntries(all.filter(([, text]) => !text!.includes("\0")));
}

async function readSolution(
  folders: Folders,
  wanted: ExpectedFiles,
  grader: Grader,
): Promise<Sources> {
  const folder = solutionIn(folders);
  const { sources } = await collectSources(entriesIn(folder), wanted);
  const mayLack = ownTestFiles(grader.sets);
  const missing = wanted.files.find((name) => !(name in sources.entries || mayLack.includes(name)));
  if (missing)
    throw new UserError(`The grader checks ${missing}.ts, but ${folder} has no such file.`);
  return sources;
}
