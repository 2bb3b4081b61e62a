import type { Pack } from "../../grading/assignment/types.js";
import { analysisIn } from "../../source/analysis/types.js";
import { asJson, type Files } from "../export/runtime.js";
import {
  LAUNCHER,
  LAUNCHER_NAME,
  RUNTIME_COMMAND,
  RUNTIME_FOLDER,
  RUNTIME_PACKAGE,
} from "./kit-command.js";
import { kitTsconfig, launchSettings, sideFoldersOf } from "./kit-editor.js";

export function workflow(command: string): string {
  return `name: Checks
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm install
      - run: ${command}
`;
}

export function kitName(id: string): string {
  return `${id.toLowerCase().replace(/[^a-z0-9]+/g, "-")}-kit`;
}

function testFile(id: string): string {
  return `// One test for each public check. Your code runs in the same sandbox as when it is graded.
import { fileURLToPath } from "node:url";
import { publicChecks } from "gradebox";
import { afterAll, describe, test } from "vitest";

const run = await publicChecks(${JSON.stringify(id)}, fileURLToPath(new URL(".", import.meta.url)));

afterAll(async () => {
  await run.close();
  if (run.note) console.log(run.note);
});

for (const part of run.parts) {
  describe(part.name, () => {
    for (const check of part.checks) {
      test(check.title, async ({ skip }) => {
        const { status, message } = await run.resultOf(check.id);
        if (status === "skipped") skip(message);
        // The stack would point at this file, and the message says where to look in yours.
        if (status !== "passed") throw Object.assign(new Error(message), { stack: "" });
      });
    }
  });
}
`;
}

function vitestConfig(sideFolders: string[]): string {
  return `export default {
  test: {
    // The sandbox has its own limits, and they don't depend on how busy your computer is.
    testTimeout: 0,
    exclude: [${sideFolders.map((folder) => `"**/${folder}/**"`).join(", ")}],
    server: { deps: { external: [/\\${RUNTIME_FOLDER}/] } },
  },
};
`;
}

/** Students run their files with `node` too, which goes by the package's type for those in .js. */
function usesCommonJs({ starter, materials }: Pack): boolean {
  const tests = Object.values(materials).map((each) =>
    each.kind === "suite" ? each.sources.files : {},
  );
  const scripts = [starter, ...tests]
    .flatMap((files) => Object.entries(files))
    .filter(([path]) => path.endsWith(".js"));
  const any = (pattern: RegExp): boolean => scripts.some(([, text]) => pattern.test(text));
  return any(/\brequire\(|\bmodule\.exports\b/) && !any(/^(import|export)\s/m);
}

/** The files that make a starter folder an npm project with working types and tests. */
export function kitProjectFiles(pack: Pack): Files {
  const { id, materials, packageVersions, prepared } = pack;
  const isCommonJs = usesCommonJs(pack);
  // Test files that lie in the kit may be for another runner, and the checks run them already.
  const test = Object.keys(materials).length > 0 ? "vitest run checks.test.js" : "vitest run";
  const analysis = Object.values(prepared).map(analysisIn).find(Boolean);
  return {
    "package.json": asJson({
      name: kitName(id),
      private: true,
      type: isCommonJs ? "commonjs" : "module",
      scripts: { test, check: "gradebox check", typecheck: "tsc" },
      // npm names a linked package by its path from node_modules.
      allowScripts: { esbuild: true, "isolated-vm": true, [`file:../${RUNTIME_FOLDER}`]: true },
      // For the editor and for running by hand. Checks use the copies that the grader carries.
      dependencies: packageVersions,
      devDependencies: {
        "@types/node": "^24.0.0",
        gradebox: RUNTIME_PACKAGE,
        typescript: "~6.0.0",
        vitest: "^4.1.0",
      },
    }),
    "tsconfig.json": asJson(kitTsconfig(pack, analysis)),
    ".vscode/launch.json": asJson(launchSettings(RUNTIME_COMMAND)),
    ".github/workflows/checks.yml": workflow("npm test"),
    [LAUNCHER_NAME]: LAUNCHER,
    "checks.test.js": testFile(id),
    [isCommonJs ? "vitest.config.mjs" : "vitest.config.js"]: vitestConfig(sideFoldersOf(pack)),
    ".gitignore": "node_modules\ngradebox-out\n",
  };
}
