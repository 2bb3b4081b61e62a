import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { gradebox, gradeboxJson, projectRoot, start } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/folders.js";
import { checksById } from "../../support/graders.js";
import { linkDependencies } from "../../support/installs.js";

const SHAPES = "export interface Box { side: number }\nexport const loose: string = 1 == 1;\n";
const AREA = `import assert from "node:assert";
import type { Box } from "../given/shapes.js";
export function area(box: Box): number {
  assert(box.side !== 0);
  return box.side ** 2;
}
`;
const MISTYPED = 'export const size: number = "none";\n';
const LOOSE = "export const isOne = (n: number) => n == 1;\n";
const BOTH = MISTYPED + LOOSE;
const UNTYPED = "export function area(box) { return box.side == 0 ? 0 : box.side ** 2; }\n";
/** Each line takes TypeScript a long time, and all of them take minutes. */
const ENDLESS = `type D = 0|1|2|3|4|5|6|7|8|9;\n${Array.from({ length: 400 }, (_, n) => `export type T${n} = Exclude<\`${n}\${D}\${D}\${D}\${D}\`, \`${n}\${D}\${D}\${D}1\`>;`).join("\n")}`;

const graderOf = (
  checks,
  more = "",
) => `import { assignment, exported, lints, typeChecks } from "gradebox";
export default assignment({ title: "Area", provided: ["given/shapes"], ${more} checks: { ${checks} } });`;
const assignmentOf = (id, checks, more) => ({
  [`${id}/grader.ts`]: graderOf(checks, more),
  [`${id}/solution/src/area.ts`]: AREA,
  [`${id}/starter/src/area.ts`]: "export function area(): number {\n  return 0;\n}\n",
  [`${id}/starter/given/shapes.ts`]: SHAPES,
  [`${id}/starter/src/units.d.ts`]: "type Cm = number;",
});
const plus = (text, others) => ({ "src/area.ts": `${AREA}${text}`, ...others });
const course = scratchFolder({
  "secret.ts": "export const secret = 1;\ndeclare global { var leak: 1 }",
});
const options = { cwd: course };

/** Grades submissions given as [the checks that they fail, their files], and holds each to that. */
function describeClass(id, files, submissions) {
  const results = {};
  describe(id, () => {
    beforeAll(async () => {
      writeFiles(course, files);
      for (const [name, [, own]] of Object.entries(submissions))
        writeFiles(join(course, `${id}-class`, name), own);
      const args = ["grade", id, `${id}-class`, "--jobs", "2", "--out", `${id}-out`];
      for (const student of (await gradeboxJson(args, options)).students)
        results[student.id] = checksById(student);
    });

    it.each(Object.entries(submissions))("%s", (name, [failed]) => {
      const lost = Object.values(results[name]).filter(({ status }) => status !== "passed");
      const messages = lost.map(({ message }) => message).join("\n");
      expect(lost.map((check) => check.id).join(" "), messages).toBe(failed);
    });
  });
  return results;
}

const RULES = `{ eqeqeq: "error", "no-console": "warn", "@typescript-eslint/no-explicit-any": "error" }`;
const CHECKS = `types: typeChecks({ points: 3, cpuSeconds: 4 }), lint: lints({ points: 2, rules: ${RULES} })`;

// They are graded in this order, so the first two come before those whom they might touch.
const strict = describeClass("strict", assignmentOf("strict", CHECKS), {
  "a-declares": [
    "",
    plus("declare global { interface Array<T> { last: T } }\nexport const last = [1].last;\n"),
  ],
  "a-redeclares": [
    "types",
    plus(
      'declare module "node:assert" { const extra: 1 }\ndeclare global { interface Math { PI: string } }\n',
    ),
  ],
  borrows: ["types", plus("export const last = [1].last;\n")],
  clean: [
    "",
    plus(
      "export const n: number = Math.PI + process.argv.length + [1].values().toArray().length;\n",
    ),
  ],
  warned: ["", plus("console.log(1);\n")],
  mistyped: ["types", plus(MISTYPED)],
  "misuses-provided": ["types", plus("export const box: Box = { width: 1 };\n")],
  loose: ["lint", plus(LOOSE)],
  any: ["lint", plus("export const x: any = 1;\n")],
  nocheck: [
    "types lint",
    { "src/area.ts": `// @ts-nocheck\n/* eslint-disable */\n${AREA}${BOTH}` },
  ],
  ignores: ["types lint", plus(`// @ts-ignore\n${MISTYPED}// eslint-disable-next-line\n${LOOSE}`)],
  expects: ["types lint", plus(`/* eslint eqeqeq: "off" */\n// @ts-expect-error\n${BOTH}`)],
  "needless-comments": [
    "",
    plus("// @ts-expect-error\n// eslint-disable-next-line no-such-rule\nexport {};\n"),
  ],
  "own-settings": [
    "types lint",
    plus(`export const f = (x) => x == 1;\n`, {
      "tsconfig.json": '{ "compilerOptions": { "strict": false } }',
      "eslint.config.js": "export default [];",
    }),
  ],
  "own-library": [
    "types",
    { "src/area.ts": `/// <reference lib="dom" />\n${AREA}export type D = Document;\n` },
  ],
  "in-a-helper": [
    "types lint",
    plus('import "./deep/helper.js";\n', { "src/deep/helper.ts": BOTH }),
  ],
  "in-a-required-helper": ["types lint", plus('require("./helper");\n', { "src/helper.ts": BOTH })],
  "in-a-helper-named-as-a-test": [
    "types lint",
    plus('import "./x.test.js";\n', { "src/x.test.ts": BOTH }),
  ],
  "in-tests-and-leftovers": [
    "",
    plus('// import "./old.js";\n', {
      "src/old.ts": BOTH,
      "src/area.test.ts": BOTH,
      "given/shapes.ts": BOTH,
    }),
  ],
  flattened: [
    "",
    {
      "area.ts": `${AREA}export { one } from "./deep/Helper.ts";\n`,
      "helper.ts": "export const one = 1;\n",
    },
  ],
  "declaration-file": [
    "",
    plus('import type { Id } from "./ids";\nexport const id: Id = 1;\n', {
      "src/ids.d.ts": "export type Id = number;\n",
    }),
  ],
  "starter-declarations": ["", plus("export const n: Cm = 1;\n")],
  "adds-to-them": [
    "",
    plus("export const n: Cm | Km = 1;\n", {
      "src/units.d.ts": "type Cm = number; type Km = number;",
    }),
  ],
  json: [
    "types",
    plus('import data from "./data.json";\nexport const n: string = data.n;\n', {
      "src/data.json": '{ "n": 1 }',
    }),
  ],
  "imports-from-disk": [
    "types",
    plus(`export { secret } from ${JSON.stringify(join(course, "secret.ts"))};\n`),
  ],
  "refers-to-disk": [
    "types",
    {
      "src/area.ts": `/// <reference path=${JSON.stringify(join(course, "secret.ts"))} />\n${AREA}export const x = globalThis.leak;\n`,
    },
  ],
  "imports-a-package": ["types", plus('export { z } from "zod";\n')],
  javascript: ["types lint", { "src/area.js": UNTYPED }],
  "javascript-helper": [
    "types",
    plus('export * from "./helper.js";\n', { "src/helper.js": "export const one = 1;\n" }),
  ],
  unparsable: ["types lint", plus("let {{")],
  nothing: ["types lint", { "notes.txt": "" }],
  blank: ["types lint", { "src/area.ts": "// to do\nexport {};\n" }],
  untouched: [
    "types lint",
    { "src/area.ts": "// mine\nexport function area(): number { return 0; }" },
  ],
  "too-deep": [
    "types lint",
    plus(`export const x = ${"[".repeat(60_000)}${"]".repeat(60_000)};\n`),
  ],
  "too-long": ["types", plus(ENDLESS)],
  "zz-after-them": ["", plus("")],
});

describe("findings", () => {
  it("are data, each at its line", () => {
    expect(strict.mistyped.types.failure.findings).toEqual([
      {
        file: "src/area.ts",
        line: 7,
        column: 14,
        rule: "TS2322",
        severity: "error",
        source: MISTYPED.trim(),
        message: "Type 'string' is not assignable to type 'number'.",
      },
    ]);
    expect(strict["in-a-helper"].lint.failure.findings).toMatchObject([
      { file: "src/deep/helper.ts", line: 2, rule: "eqeqeq" },
    ]);
    expect(strict.warned.lint.message).toMatch(/1 warning, at no cost[^]*src\/area.ts:7:1/);
  });

  it("say why a mark is lost", () => {
    expect(strict.nocheck.types.message).toContain("Comments that switch it off do not count");
    expect(strict.javascript.types.message).toContain("Write it as a .ts file");
    expect(strict["too-long"].types.message).toContain(
      "did not finish src/area.ts within 4 seconds",
    );
    expect(strict["too-deep"].types.message).toContain("nests too deeply");
  });
});

const CONFIG = `import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";
export default defineConfig({ ignores: ["**/dist/"] }, {
  files: ["src/**/*.ts"],
  extends: [js.configs.recommended, tseslint.configs.recommendedTypeChecked],
  languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
});`;
const packageOf = (name, files) =>
  Object.fromEntries(
    Object.entries({ "package.json": '{ "version": "1.0.0" }', ...files }).map(([path, text]) => [
      `node_modules/${name}/${path}`,
      text,
    ]),
  );

describeClass(
  "own-settings",
  {
    ...assignmentOf(
      "own-settings",
      "types: typeChecks({ points: 1 }), lint: lints({ points: 1 })",
      'packages: ["typed", "apart", "bare"],',
    ),
    "own-settings/base.json":
      '{ "compilerOptions": { "noImplicitAny": false, "module": "nodenext", "rootDir": "src", "types": ["jest"] } }',
    "own-settings/tsconfig.json":
      '// Ours\n{ "extends": "./base.json", "compilerOptions": { "noUncheckedIndexedAccess": true, } }',
    "own-settings/eslint.config.js": CONFIG,
    ...packageOf("typed", {
      "index.js": "exports.n = 1;",
      "index.d.ts": "export const n: number;",
    }),
    ...packageOf("apart", { "index.js": "exports.n = 1;" }),
    ...packageOf("@types/apart", {
      "index.d.ts": "export const n: number; export const broken: Nothing;",
    }),
    ...packageOf("bare", { "index.js": "exports.n = 1;" }),
  },
  {
    lenient: [
      "",
      plus('export function f(x): void { console.log(x); }\nexport * from "./helper";\n', {
        "src/helper.ts": "export const one = 1;\n",
      }),
    ],
    stricter: ["types", plus("export const first: number = [1][0];\n")],
    floats: ["lint", plus("Promise.resolve();\n")],
    "hides-in-an-ignored-folder": [
      "lint",
      plus('import "../dist/helper.js";\n', { "dist/helper.ts": "Promise.resolve();\n" }),
    ],
    javascript: ["types lint", { "src/area.js": "export const area = 1;\nPromise.resolve();\n" }],
    packages: [
      "",
      plus(
        'import { n } from "typed";\nimport { n as m } from "apart";\nexport { n as b } from "bare";\nexport const sum: number = n + m;\n',
      ),
    ],
    "misuses-a-package": [
      "types",
      plus('import { n } from "typed";\nexport const text: string = n;\n'),
    ],
    "misuses-its-types": [
      "types",
      plus('import { n } from "apart";\nexport const text: string = n;\n'),
    ],
  },
);

it("blames the grader for settings that cannot work, and for a solution with errors", async () => {
  writeFiles(course, {
    ...assignmentOf(
      "faulty",
      `unknown: lints({ points: 1, rules: { "no-such-rule": "error" } }),
      idle: lints({ points: 1, rules: { eqeqeq: "warn" } }),
      ours: lints({ points: 1, rules: { "no-magic-numbers": "error" } })`,
    ),
    "one/ann/src/area.ts": AREA,
  });
  const { stdout } = await gradebox(["grade", "faulty", "one", "--json"], options);
  expect(
    JSON.parse(stdout).students[0].checks.map(({ status, message }) => [status, message]),
  ).toEqual([
    ["grader-error", expect.stringContaining("no-such-rule")],
    ["grader-error", expect.stringContaining('No rule is an "error"')],
    ["grader-error", expect.stringContaining("own solution fails")],
  ]);
  writeFiles(course, {
    ...assignmentOf("typo", "types: typeChecks({ points: 1 })"),
    "typo/tsconfig.json": '{ "compilerOptions": { "strikt": true } }',
  });
  expect((await gradebox(["grade", "typo", "one"], options)).stderr).toMatch(
    /tsconfig.json cannot be used.*strikt/,
  );
});

it("is verified, without a mutant or a wrong solution being caught by its types", async () => {
  writeFiles(course, {
    ...assignmentOf(
      "proven",
      `types: typeChecks({ points: 1 }),
      squares: exported("src/area", "area").example("squares", { points: 1, args: [{ side: 3 }], returns: 9 })`,
    ),
    "proven/solution/src/area.ts": `${AREA}export const unit: "cm" = "cm";\n`,
    "proven/wrong/area/mistyped-too/src/area.ts": `${AREA.replace("** 2", "* 2")}${MISTYPED}`,
    "proven/wrong/Types/mistyped/src/area.ts": AREA + MISTYPED,
  });
  const { findings, mutants } = await gradeboxJson(["verify", "proven", "--seeds", "1"], options);
  expect(
    findings.filter(({ claim }) => !claim.includes("mutant")).flatMap(({ problems }) => problems),
  ).toEqual([]);
  expect(mutants.survivors.map(({ line }) => line)).toContain(7);
});

it("puts the tools in a kit only if it uses them, at the grader's versions", async () => {
  const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  expect(readFileSync(join(projectRoot, "dist/kit/dependencies.json"), "utf8")).not.toMatch(
    /typescript|"eslint"|types-node/,
  );
  writeFiles(course, assignmentOf("strict", CHECKS));
  await gradebox(["init", "strict", "kit"], options);
  const cwd = writeFiles(join(course, "kit"), plus(BOTH));
  const { dependencies } = manifestOf(join(cwd, ".gradebox"));
  expect(dependencies.eslint).toBe(manifestOf(join(projectRoot, "node_modules/eslint")).version);
  expect(
    JSON.parse(readFileSync(join(cwd, "tsconfig.json"), "utf8")).compilerOptions,
  ).toMatchObject({ lib: ["esnext"], types: ["node"] });
  linkDependencies(cwd);
  const check = async () => {
    const args = ["node_modules/gradebox/dist/cli.js", "check", "--json"];
    return JSON.parse((await start(process.execPath, args, { cwd }).finished).stdout).students[0]
      .checks;
  };
  expect((await check()).map(({ failure }) => failure.findings[0].rule)).toEqual([
    "TS2322",
    "eqeqeq",
  ]);

  writeFiles(cwd, {
    ".gradebox/node_modules/typescript/package.json":
      '{ "name": "typescript", "version": "5.0.0" }',
  });
  expect((await check())[0]).toMatchObject({
    status: "grader-error",
    message: expect.stringContaining("5.0.0 is installed"),
  });
});
