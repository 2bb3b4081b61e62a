// Sorts a project's files, and asks its own runner what the tests are.
import { UserError } from "../../base/errors.js";
import { isScriptFile } from "../../base/file-kinds.js";
import { hashOf } from "../../base/hash.js";
import { withoutExtension } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { pathsOf, type SuiteMaterial } from "../../checks/suites/material.js";
import type { RunnerSurvey } from "../../checks/suites/node/types.js";
import { isSettingsFile } from "../../intake/test-files.js";
import { matching } from "../assignment/files.js";
import { solutionIn, type Folders } from "../assignment/locate.js";
import { ProjectFiles } from "../assignment/project-files.js";
import type { NamedSuite, SuiteFiles } from "../assignment/suite-files.js";
import { reachOf, usesOf } from "../assignment/test-imports.js";
import type { PackedProject } from "../assignment/types.js";
import { isInstructors, isTestScript } from "./ownership.js";
import { describeInstall, importedPackages, packagesIn, readRefused } from "./packages.js";
import { secretsAmong } from "./secrets.js";
import { cacheFolderOf, Surveys } from "./surveys.js";

/** The isolate's disk holds no student's file, so a test of what is absent would pass for all. */
const LOOKS_AROUND = /["'](node:)?(fs|fs\/promises|child_process)["']/;

export interface ProjectRequest extends Pick<ExpectedFiles, "provided" | "aliases"> {
  suites: NamedSuite[];
  /** The modules in which students write tests. */
  ownTests: string[];
  /** The patterns of the assignment's `data`. */
  data: string[];
}

/** Adds to `read` what the runner says of each suite, and returns the rest of the project. */
export async function readProject(
  folders: Folders,
  request: ProjectRequest,
  read: SuiteFiles,
): Promise<PackedProject> {
  const { suites, provided, aliases, ownTests, data } = request;
  const project = ProjectFiles.inFolders(solutionIn(folders));
  const starter = ProjectFiles.inFolders(folders.starter);
  const install = describeInstall(solutionIn(folders));
  const given = [
    ...provided.map((name) => starter.find(name) ?? refuseAbsent(name, folders)),
    ...data.flatMap((pattern) => matching(starter.paths, pattern)),
  ];
  const all = project.under(starter.only((path) => given.includes(path)));
  const claimed = new Set(Object.values(read.materials).flatMap(pathsOf));
  const settings = project.paths.filter(
    (path) => /\.config\.|rc\.\w+$/.test(path) && isSettingsFile(path),
  );
  const ours = new Set([
    ...claimed,
    ...given,
    ...(await usesOf(settings, project, aliases)).files,
    ...project.paths.filter(
      (path) => isInstructors(path, project) && !ownTests.includes(withoutExtension(path)),
    ),
  ]);

  const hidden = suites.filter((suite) => suite.hidden).map(({ id }) => read.materials[id]!);
  const unclaimed = [...ours].filter((path) => !claimed.has(path) && !isTestScript(path, all));
  const search = { suites, materials: read.materials, all, given, starter, aliases };
  const mayBeSecret = await secretsAmong(unclaimed, search);
  for (const material of hidden) Object.assign(material.data, all.encoded(mayBeSecret));
  const shared = new Set(unclaimed.filter((path) => !mayBeSecret.includes(path)));

  const surveys = new Surveys(cacheFolderOf(folders), install.hash);
  const students = (): string[] => all.paths.filter((path) => !ours.has(path));
  try {
    for (const { id, request } of suites) {
      const { command } = request;
      if (!command) continue;
      const material = read.materials[id]!;
      const studentFiles = students().filter((path) => !isTestScript(path, all));
      const paths = [...shared, ...pathsOf(material), ...studentFiles];
      const files = Object.fromEntries(paths.map((path) => [path, all.bytes(path)]));
      const packages = packagesIn(install.folder, install.packageFolders);
      const { survey, key } = await surveys.of(command, { files, studentFiles, packages });
      requireFound(id, material, survey);

      const reach = await reachOf([...survey.setup, ...survey.configFiles], all, {
        provided,
        aliases,
      });
      reach.own.forEach((path) => ours.add(path));
      if (material.isHidden)
        Object.assign(material.data, all.encoded(reach.own.filter((path) => !shared.has(path))));
      else reach.own.forEach((path) => shared.add(path));
      read.needed.push(...reach.needed.map(withoutExtension));
      const needs: Record<string, string[]> = {};
      for (const file of material.testFiles)
        needs[file] = (await reachOf([file], all, { provided, aliases })).needed.map(
          withoutExtension,
        );
      const { sources } = material;
      const { runner } = command;
      const looksAround = Object.values(sources.files).some((text) => LOOKS_AROUND.test(text));
      const isAlike = survey.differences.length === 0 && !request.isRunnerOnly && !looksAround;
      if (isAlike && runner !== "junit") {
        const { own } = await reachOf(survey.setup, all, { provided, aliases });
        for (const path of own) sources.files[path] = all.text(path);
        Object.assign(sources, { runner, setup: survey.setup, settings: survey.settings });
      }
      const inIsolate = isAlike && runner !== "junit" ? material.testFiles : [];
      material.project = { command, survey, cacheKey: key, inIsolate, needs };
    }
  } finally {
    await surveys.close();
  }

  const fallback = starter.paths.filter((path) => !ours.has(path) && !isInstructors(path, starter));
  const standIns = starter.encoded(fallback);
  const starterHashes = Object.fromEntries(fallback.map((path) => [path, hashOf(standIns[path])]));
  const texts = Object.fromEntries(
    all.paths.filter(isScriptFile).map((path) => [path, all.text(path)]),
  );
  return {
    layout: { students: students(), instructors: [...ours].sort(), starterHashes },
    shared: all.encoded([...shared].sort()),
    starter: standIns,
    packageFolders: install.packageFolders,
    packagesHash: install.hash,
    refusedPackages: readRefused(folders.grader),
    aliases: importedPackages(texts, solutionIn(folders)),
  };
}

function refuseAbsent(name: string, { starter }: Folders): never {
  throw new UserError(`"provided" lists ${name}, but there is no such file in ${starter}.`);
}

function requireFound(id: string, { testFiles }: SuiteMaterial, { results }: RunnerSurvey): void {
  const unfound = testFiles.find((file) => !(file in results));
  if (unfound === undefined) return;
  throw new UserError(
    `The suite "${id}" has ${unfound}, but its command does not run that file. Change the command, or list the file in "leaveOut".`,
  );
}
