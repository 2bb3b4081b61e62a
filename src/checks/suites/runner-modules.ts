// The runners, which come with the harness, and the harness's own code.
import { readAsset } from "../../base/installation.js";
import { LIBRARIES, RUNNER_MODULES, type Runner } from "../../sandbox/guest/harness/protocol.js";
import { factoryText, plainModule } from "../../source/bundle/link.js";
import { moduleId, type CodeModule, type ModuleId } from "../../source/bundle/modules.js";

export const HARNESS = moduleId("harness", "main");

const RUNNERS: Record<string, Runner> = {
  vitest: "vitest",
  "@jest/globals": "jest",
  mocha: "mocha",
  "node:test": "node:test",
};

function nameOf(specifier: string): string | undefined {
  return RUNNER_MODULES.find((name) => name === specifier.replace(/\.js$/, ""));
}

/** Whether the harness supplies this import, so that no package is needed for it. */
export function isRunnerModule(specifier: string): boolean {
  return nameOf(specifier) !== undefined;
}

export function runnerModuleId(specifier: string): ModuleId | undefined {
  const name = nameOf(specifier);
  return name === undefined ? undefined : moduleId("harness", `api ${name}`);
}

/** The runner that a file with these imports is written for, if they say. */
export function runnerImportedBy(specifiers: string[]): Runner | undefined {
  return RUNNERS[specifiers.find((each) => Object.hasOwn(RUNNERS, each)) ?? ""];
}

function harnessModule(asset: string): CodeModule {
  let code: string | undefined;
  return {
    ...plainModule(asset, ""),
    // Read only if a test file needs it.
    get code() {
      return (code ??= factoryText(readAsset(asset)));
    },
  };
}

export const HARNESS_MODULES: ReadonlyMap<ModuleId, CodeModule> = new Map([
  [HARNESS, harnessModule("harness.js")],
  ...LIBRARIES.map(
    (name) => [moduleId("harness", name), harnessModule(`harness-${name}.js`)] as const,
  ),
]);
