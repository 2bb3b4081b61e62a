// Reads the files of an assignment's suites, and keeps those of hidden suites out of public ones.
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { isScriptFile } from "../../base/file-kinds.js";
import { withoutExtension } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { filesIn } from "../../base/storage/folders.js";
import { guessRunner } from "../../checks/suites/guess-runner.js";
import type { SuiteMaterial, SuiteRequest } from "../../checks/suites/material.js";
import { dataNamedIn } from "../../intake/named-data.js";
import { isFixture } from "../project/ownership.js";
import { matching } from "./files.js";
import { solutionIn, type Folders } from "./locate.js";
import { ProjectFiles } from "./project-files.js";
import { requireRoomFor } from "./settings.js";
import { reachOf } from "./test-imports.js";

export interface NamedSuite {
  id: string;
  hidden: boolean;
  request: SuiteRequest;
}

export interface SuiteFiles {
  materials: Record<string, SuiteMaterial>;
  /** The students' modules that the tests import, and those that they name only for types. */
  needed: string[];
  optional: string[];
}

const NOT_THE_PROJECT =
  /^(solution|starter|right|wrong|players|adapters|samples|gradebox-out)\/|^((grader|hidden|replay)\.ts|survivors\.yaml)$/;

/** A test may lie in solution/, in the assignment's own folder or in starter/. The first counts. */
export function projectOf({ grader, starter }: Folders): ProjectFiles {
  const own = filesIn(grader).filter((path) => !NOT_THE_PROJECT.test(path));
  return new ProjectFiles(
    new Map([
      ...ProjectFiles.inFolders(starter).places,
      ...own.map((path): [string, string] => [path, join(grader, path)]),
      ...ProjectFiles.inFolders(join(grader, "solution")).places,
    ]),
  );
}

/**
 * The files that a public suite gets. Each list holds the files that one of its patterns fits, and
 * each of `secrets` those of a hidden suite's pattern. A file in both stays in the public suite only
 * if the public pattern fits nothing beyond what that hidden pattern fits.
 */
function withoutSecrets(lists: string[][], secrets: string[][]): string[] {
  const kept = lists.flatMap((list) => {
    const narrower = secrets.filter((secret) => !list.every((path) => secret.includes(path)));
    return list.filter((path) => !narrower.some((secret) => secret.includes(path)));
  });
  return [...new Set(kept)].sort();
}

/** `ownTests` names the modules in which students write tests. A pattern that fits more skips them. */
export async function readSuites(
  suites: NamedSuite[],
  folders: Folders,
  wanted: Pick<ExpectedFiles, "provided" | "aliases">,
  ownTests: string[],
): Promise<SuiteFiles> {
  const isProject = suites.some(({ request }) => request.command);
  const project = isProject ? ProjectFiles.inFolders(solutionIn(folders)) : projectOf(folders);
  const starter = ProjectFiles.inFolders(folders.starter);
  const mayBeData = project.paths.filter((path) => !isProject || isFixture(path, project, starter));
  const found = (id: string, pattern: string, paths = project.paths): string[] => {
    const fitting = matching(paths, pattern);
    if (fitting.length > 0) return fitting;
    throw new UserError(
      `The suite "${id}" names ${pattern}, but there is no such file in ${solutionIn(folders)}. ` +
        `Give the path that it has in a student's project, as in "test/*.test.ts".`,
    );
  };
  const testsIn = (id: string, pattern: string): string[] => {
    const all = found(id, pattern, project.paths.filter(isScriptFile));
    const others = all.filter((path) => !ownTests.includes(withoutExtension(path)));
    return others.length > 0 ? others : all;
  };

  const read: SuiteFiles = { materials: {}, needed: [], optional: [] };
  const secrets = { tests: [] as string[][], data: [] as string[][] };
  for (const { id, hidden, request } of suites.toSorted((a, b) => +b.hidden - +a.hidden)) {
    const choose = (kind: keyof typeof secrets, lists: string[][]): string[] => {
      if (hidden) secrets[kind].push(...lists);
      return withoutSecrets(lists, hidden ? [] : secrets[kind]);
    };
    const setup = request.setup.flatMap((pattern) => found(id, pattern));
    const lists = request.patterns.map((pattern) => testsIn(id, pattern));
    const isSecret = (list: string[]): boolean =>
      secrets.tests.some((secret) => secret.join() === list.join());
    const twice = hidden ? undefined : lists.find(isSecret);
    if (twice)
      throw new UserError(`${twice[0]} is in a public suite and in a hidden one. Choose one.`);
    const testFiles = choose("tests", lists).filter(
      (path) => !request.leaveOut.includes(path) && !setup.includes(path),
    );
    const { own, needed, optional } = await reachOf([...testFiles, ...setup], project, wanted);
    const files = Object.fromEntries(own.map((path) => [path, project.text(path)]));
    const needs: SuiteMaterial["needs"] = {};
    for (const file of testFiles)
      needs[file] = (await reachOf([file], project, wanted)).needed.map(withoutExtension);
    const data = choose("data", [
      ...dataNamedIn(
        own.filter(isScriptFile).map((path) => files[path]!),
        mayBeData,
      ),
      ...request.data.map((pattern) => found(id, pattern).filter((path) => !isScriptFile(path))),
    ]);
    requireRoomFor(data.map((path) => project.places.get(path)!));
    const { runner = guessRunner(Object.values(files)), settings } = request;
    read.materials[id] = {
      kind: "suite",
      sources: { runner, files, setup, settings },
      testFiles,
      needs,
      isHidden: hidden,
      leftOutFiles: request.leaveOut.filter((name) => project.places.has(name)),
      data: project.encoded(data),
    };
    read.needed.push(...needed.map(withoutExtension));
    read.optional.push(...optional.map(withoutExtension));
  }
  return read;
}
