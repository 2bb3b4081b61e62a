// Which of the instructor's files may serve hidden suites alone, although no suite is seen to import them.
import { posix } from "node:path";
import { isScriptFile } from "../../base/file-kinds.js";
import { withoutExtension } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { pathsOf } from "../../checks/suites/material.js";
import { belongsToTests, isSettingsFile } from "../../intake/test-files.js";
import type { ProjectFiles } from "../assignment/project-files.js";
import type { NamedSuite, SuiteFiles } from "../assignment/suite-files.js";
import { usesOf } from "../assignment/test-imports.js";

/** A runner finds settings of these names by itself, so a public suite may use them unnamed. */
const USUAL_SETTINGS = /(^|\/)(\w+\.config\.\w+|\.\w+rc(\.\w+)?|(package|tsconfig)\.json)$/;

export interface SecretSearch extends Pick<ExpectedFiles, "aliases"> {
  suites: NamedSuite[];
  materials: SuiteFiles["materials"];
  all: ProjectFiles;
  /** The provided files and the assignment's data. */
  given: string[];
  starter: ProjectFiles;
}

/** Those of `unclaimed` that neither a public suite's jail nor a kit may hold. */
export async function secretsAmong(unclaimed: string[], search: SecretSearch): Promise<string[]> {
  const { suites, materials, all, given, starter, aliases } = search;
  const hidden = suites.filter((suite) => suite.hidden);
  const shown = suites.filter((suite) => !suite.hidden);
  if (hidden.length === 0) return [];
  const filesOf = (list: NamedSuite[]): string[] =>
    list.flatMap(({ id }) => pathsOf(materials[id]!));
  const [ofHidden, ofShown] = [filesOf(hidden), filesOf(shown)];
  const isInCommand = (list: NamedSuite[], path: string): boolean =>
    list.some(({ request }) =>
      JSON.stringify(request.command ?? "").includes(posix.basename(path)),
    );
  const isAmongHidden = (path: string): boolean => {
    const others = all.paths.filter(
      (other) => other.startsWith(`${posix.dirname(path)}/`) && !unclaimed.includes(other),
    );
    return (
      others.length > 0 && others.every((one) => ofHidden.includes(one) && !ofShown.includes(one))
    );
  };

  const open = unclaimed.filter((path) => {
    if (given.includes(path) || isInCommand(shown, path)) return true;
    if (isInCommand(hidden, path) && !USUAL_SETTINGS.test(path)) return false;
    if (isSettingsFile(path)) return !isAmongHidden(path);
    // A fixture may hold the answers to hidden tests.
    if (!isScriptFile(path)) return !belongsToTests(path);
    return starter.places.has(path) || path.includes("__mocks__/");
  });
  const settings = open.filter((path) => isSettingsFile(path) && !/lock/.test(path));
  const isInSettings = (path: string): boolean =>
    settings.some((file) =>
      all.text(file).includes(withoutExtension(posix.relative(posix.dirname(file), path))),
    );
  const named = unclaimed.filter(
    (path) => isScriptFile(path) && !isInCommand(hidden, path) && isInSettings(path),
  );
  const { files } = await usesOf([...open, ...named], all, aliases);
  return unclaimed.filter((path) => !files.includes(path));
}
