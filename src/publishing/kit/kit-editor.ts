// What a kit tells the student's editor: how to check types, and how to debug.
import type { ExpectedFiles } from "../../base/sources.js";
import type { Pack } from "../../grading/assignment/types.js";
import { isTestFile } from "../../intake/test-files.js";
import type { Analysis } from "../../source/analysis/types.js";
import { LAUNCHER_NAME } from "./kit-command.js";

export const COMPILER_OPTIONS = {
  target: "ES2023",
  lib: ["ES2023", "DOM"],
  module: "Preserve",
  types: [],
  strict: true,
  // As in the sandbox, a field's first value may use a constructor's `private` parameter.
  useDefineForClassFields: false,
  noEmit: true,
};

/** Folders in a kit that hold none of the work itself. */
const SIDE_FOLDERS = ["node_modules", "gradebox-out", "tries"];

/** An assignment's aliases as a tsconfig.json has them, for a project whose files are in `root`. */
export function pathsFor(aliases: ExpectedFiles["aliases"], root = "."): { paths?: object } {
  const paths = Object.entries(aliases ?? {}).map(([name, path]) => [name, [`${root}/${path}`]]);
  return paths.length > 0 ? { paths: Object.fromEntries(paths) } : {};
}

/** Where types are marked, the editor is as strict as the mark, and knows the same libraries. */
function markedOptions({ project }: Analysis): object {
  const { lib = ["lib.esnext.d.ts"], ...others } = project.compilerOptions;
  return {
    ...Object.fromEntries(Object.entries(others).filter(([, value]) => typeof value === "boolean")),
    lib: (lib as string[]).map((file) => file.replace(/^lib\.|\.d\.ts$/g, "")),
  };
}

/** A suite's files may be for a runner whose types the kit lacks, and are not the student's to mend. */
function foreignTests({ starter, materials }: Pack): string[] {
  const suites = Object.values(materials).flatMap((each) =>
    each.kind === "suite" ? Object.keys(each.sources.files) : [],
  );
  if (Object.keys(materials).length === 0) return [];
  const own = Object.entries(starter)
    .filter(([path, text]) => isTestFile(path) && !/["'](vitest|node:test)["']/.test(text))
    .map(([path]) => path);
  return [...new Set([...suites, ...own])].filter((path) => /\.[cm]?[jt]s$/.test(path));
}

export function sideFoldersOf({ starter }: Pack): string[] {
  return SIDE_FOLDERS.filter(
    (folder) => !Object.keys(starter).some((path) => path.startsWith(`${folder}/`)),
  );
}

export function kitTsconfig(pack: Pack, analysis: Analysis | undefined): object {
  return {
    compilerOptions: {
      ...COMPILER_OPTIONS,
      // So that a TypeScript file can import one that is written in JavaScript.
      allowJs: true,
      ...(analysis && markedOptions(analysis)),
      ...pack.outline.typescript,
      types: ["node"],
      moduleDetection: "force",
      allowImportingTsExtensions: true,
      skipLibCheck: true,
      noEmit: true,
      ...pathsFor(pack.outline.aliases),
    },
    exclude: [...sideFoldersOf(pack), "checks.test.js", LAUNCHER_NAME, ...foreignTests(pack)],
  };
}

/** VS Code's settings for F5. `cli` is the command line's script, by its path in the kit. */
export function launchSettings(cli: string): object {
  return {
    version: "0.2.0",
    configurations: [
      {
        name: "Run the open file",
        type: "node",
        request: "launch",
        program: `\${workspaceFolder}/${cli}`,
        args: ["run", "${file}"],
        // The debug console takes no typed input.
        console: "integratedTerminal",
        // The compiled files are made at each run, outside the workspace. So the debugger must take
        // source maps from anywhere, and wait at each such file until its breakpoints are set.
        resolveSourceMapLocations: null,
        runtimeSourcemapPausePatterns: ["**/gradebox-run-*/*"],
        outFiles: [],
        skipFiles: ["<node_internals>/**"],
      },
    ],
  };
}
