// What a project's own settings say about its tests. None of its config files is run.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { withoutExtension } from "../../base/module-paths.js";
import { captures } from "../../base/text/captures.js";
import { decodeText } from "../../base/text/decode.js";
import type { Runner, RunnerSettings } from "../../checks/suites/types.js";
import { isScript, type ProjectFiles } from "../../grading/assignment/project-files.js";
import { ConfigValue } from "./config-text.js";

export interface ProjectConfig {
  /** The runner that the project names, if it does. */
  runner?: Runner;
  setup: string[];
  settings: RunnerSettings;
  aliases: Record<string, string>;
  /** The packages that package.json lists. */
  declared: string[];
  /** The config files that do not parse. */
  unreadable: string[];
}

const RUNNER_CONFIG = /^(vitest\.config|vite\.config|jest\.config|\.mocharc)\.\w+$/;
const RUNNER_SIGNS: [Runner, RegExp][] = [
  ["vitest", /\bvitest\b/],
  ["jest", /\bjest\b/],
  ["mocha", /\bmocha(rc)?\b/],
  ["node:test", /\s--test\b/],
];

function inProject(path: string): string {
  return posix.normalize(path.replace(/^(<rootDir>)?\/|^<rootDir>/, "./")).replace(/\/$/, "");
}

export async function readConfig(folder: string, project: ProjectFiles): Promise<ProjectConfig> {
  const names = readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? [] : entry.name))
    .sort();
  const unreadable: string[] = [];
  const read = async (pattern: RegExp): Promise<ConfigValue[]> => {
    const files: ConfigValue[] = [];
    for (const name of names.filter((each) => pattern.test(each))) {
      const file = await ConfigValue.ofFile(name, decodeText(readFileSync(join(folder, name))));
      if (file) files.push(file);
      else unreadable.push(name);
    }
    return files;
  };
  const manifest = await read(/^package\.json$/);
  const ofRunner = [...(await read(RUNNER_CONFIG)), ...find(manifest, "jest", "mocha")];
  const script = find(find(manifest, "scripts"), "test")[0]?.strings[0] ?? "";
  const declared = find(manifest, "dependencies", "devDependencies").flatMap(({ entries }) =>
    entries.map(([name]) => name),
  );
  const evidence = [script, names.filter((name) => RUNNER_CONFIG.test(name)), declared].map(String);
  const setup = [
    ...find(ofRunner, "setupFiles").flatMap(({ strings }) => strings),
    ...find(ofRunner, "setupFilesAfterEnv", "require", "file").flatMap(({ strings }) => strings),
    ...captures(/(?:--require|--import|--file|-r)[ =]["']?([^\s"']+)/g, script),
  ];
  return {
    runner: evidence.flatMap((text) => RUNNER_SIGNS.filter(([, sign]) => sign.test(text)))[0]?.[0],
    setup: [...new Set(setup.flatMap((path) => project.find(inProject(path)) ?? []))],
    settings: settingsIn(ofRunner, script),
    aliases: {
      ...aliasesOfRunner(ofRunner),
      ...pathsIn(find(manifest, "imports"), "."),
      ...aliasesOfCompiler(await read(/^[jt]sconfig(\..+)?\.json$/), project),
    },
    declared,
    unreadable,
  };
}

function find(settings: ConfigValue[], ...names: string[]): ConfigValue[] {
  return settings.flatMap((setting) => setting.find(...names));
}

function settingsIn(configs: ConfigValue[], script: string): RunnerSettings {
  const isOn = (...names: string[]): true | undefined =>
    find(configs, ...names).some(({ literal }) => literal === true) || undefined;
  const timeout =
    /--(?:test-?)?timeout[ =](\d+)/i.exec(script)?.[1] ??
    find(configs, "testTimeout", "timeout")[0]?.literal;
  const settings: RunnerSettings = {
    timeoutMs: Number(timeout) || undefined,
    clearMocks: isOn("clearMocks"),
    resetMocks: isOn("resetMocks", "mockReset"),
    restoreMocks: isOn("restoreMocks"),
    fakeTimers: isOn("enableGlobally"),
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

function usable(aliases: [name: string, path: string][]): Record<string, string> {
  const isOwn = ([name, path]: [string, string]): boolean =>
    /^[\w@#~$][^*\\()|^]*\*?$/.test(name) && !/^(\.\.|node_modules)(\/|$)/.test(path);
  return Object.fromEntries(aliases.filter(isOwn));
}

function pathsIn(tables: ConfigValue[], base: string): Record<string, string> {
  return usable(
    tables
      .flatMap(({ entries }) => entries)
      .filter(([, { strings }]) => strings.length > 0)
      .map(([name, { strings }]) => [name, inProject(posix.join(base, strings[0]!))]),
  );
}

function aliasesOfCompiler(configs: ConfigValue[], project: ProjectFiles): Record<string, string> {
  const baseUrl = find(configs, "baseUrl")[0]?.strings[0];
  const paths = pathsIn(find(configs, "paths"), baseUrl ?? ".");
  if (baseUrl === undefined) return paths;
  // With a baseUrl, any file below it can be imported by its bare path.
  const scripts = project.paths.filter(isScript);
  const code = scripts.map((path) => project.text(path)).join();
  const bare = scripts
    .map((path) => withoutExtension(posix.relative(inProject(baseUrl), path)).replace(/\/.*/, "/*"))
    .filter((name) =>
      ['from "', "from '"].some((start) => code.includes(start + name.replace("*", ""))),
    );
  return { ...usable(bare.map((name) => [name, inProject(`${baseUrl}/${name}`)])), ...paths };
}

function aliasesOfRunner(configs: ConfigValue[]): Record<string, string> {
  const entriesOf = (name: string): [string, string][] =>
    find(configs, name)
      .flatMap(({ entries }) => entries)
      .filter(([, { strings }]) => strings.length > 0)
      .map(([key, { strings }]) => [key, inProject(strings.join("/"))]);
  const ofVite = entriesOf("alias").flatMap(([key, path]): [string, string][] => {
    const name = key.replace(/\/$/, "");
    return isScript(path) ? [[name, path]] : [[`${name}/*`, posix.join(path, "*")]];
  });
  const ofJest = entriesOf("moduleNameMapper").map(([pattern, path]): [string, string] => [
    pattern.replace(/^\^|\$$/g, "").replace(/\(\.[*+]\)$/, "*"),
    path.replace("$1", "*"),
  ]);
  return usable([...ofVite, ...ofJest]);
}
