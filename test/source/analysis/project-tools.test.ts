import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { hasBubblewrap } from "../../support/bubblewrap.js";
import { gradebox, projectRoot, start } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/folders.js";
import { checksById } from "../../support/graders.js";

const course = scratchFolder();
const options = { cwd: course };
const jailFlags = hasBubblewrap ? [] : ["--without-jail"];

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

const TEST = `import assert from "node:assert";
import { test } from "node:test";
import { one } from "../src/one.js";
test("one", () => assert.equal(one, 1));
`;
const ONE = { "src/one.js": "export const one = 1;\n" };

/** Makes an assignment of a project that has this repository's packages. */
function assign(id, checks, given, solution) {
  const common = {
    "package.json": '{ "type": "module" }',
    "test/one.test.js": TEST,
    ...ONE,
    ...given,
  };
  writeFiles(join(course, id), {
    "grader.ts": `import { assignment, lints, suite, typeChecks } from "gradebox";
export default assignment({ title: "Project", checks: {
  tests: suite("test/*.test.js", { command: "node --test" }), ${checks} } });`,
    ...under("starter", common),
    ...under("solution", { ...common, ...solution }),
  });
  const packages = join(course, id, "solution/node_modules");
  symlinkSync(join(projectRoot, "node_modules"), packages, "junction");
}

async function grade(id, submissions) {
  for (const [name, files] of Object.entries(submissions))
    writeFiles(join(course, `${id}-class`, name), files);
  const args = ["grade", id, `${id}-class`, "--jobs", "1", "--out", `${id}-out`, ...jailFlags];
  const { students } = JSON.parse((await gradebox([...args, "--json"], options)).stdout);
  return Object.fromEntries(students.map((each) => [each.id, { ...each, ...checksById(each) }]));
}

const placesOf = ({ failure }) =>
  (failure?.findings ?? []).map(
    ({ file, line, column, rule }) => `${file} ${line}:${column} ${rule}`,
  );

describe("a project's own TypeScript and ESLint", () => {
  const COMPILER = { strict: true, lib: ["es5"], types: [] };
  const MAIN = `import { half } from "@/half";
export const two: number = half(4);
// @ts-expect-error
export const text: string = 1;
// eslint-disable-next-line eqeqeq
export const isTwo = two == 2;
`;
  const GIVEN = {
    "tsconfig.json": '{ "extends": "./config/base.json", "include": ["src"] }',
    "config/base.json": JSON.stringify({
      compilerOptions: { ...COMPILER, paths: { "@/*": ["../src/*"] }, noUnusedLocals: true },
    }),
    "eslint.config.js": `import { createRequire } from "node:module";
import house from "./config/house.js";
export default [{ files: ["src/**/*.ts"], plugins: { house }, languageOptions: { parser: createRequire(import.meta.url)("@typescript-eslint/parser") },
  rules: { eqeqeq: "error", "no-debugger": "warn", "house/no-foo": "error" } }];`,
    "config/house.js": `import { existsSync } from "node:fs";
import { createRequire } from "node:module";
const create = (context) => ({
  "Identifier[name=foo]": (node) => context.report({ node, message: "Sees the grader: " + existsSync(${JSON.stringify(join(course, "own/grader.ts"))}) }),
  "Identifier[name=load]": () => createRequire(context.filename)("./options.cjs"),
});
export default { rules: { "no-foo": { create } } };`,
    "src/main.ts": MAIN,
    "src/half.ts": "export const half = (n: number): number => n;\n",
  };
  const HALF = "export const half = (n: number): number => n / 2;\n";
  const FAULTY =
    "export const half = (foo: number) => {\n  const spare = 1;\n  return foo == 0 ? 0 : `${foo}`;\n};\n";
  let students;

  beforeAll(async () => {
    const checks = "types: typeChecks({ points: 1 }), lint: lints({ points: 1 })";
    assign("own", checks, GIVEN, { "src/half.ts": HALF });
    students = await grade("own", {
      clean: { "src/half.ts": `${HALF}debugger;\n`, "src/main.ts": `${MAIN}half(2);\n` },
      faulty: { "src/half.ts": FAULTY },
      steers: {
        "src/half.ts": `${FAULTY}/* eslint eqeqeq: "off" */\n`.replace("{\n", "{ // @ts-ignore\n"),
        "tsconfig.json": '{ "compilerOptions": { "noCheck": true } }',
        "config/base.json": '{ "compilerOptions": { "noCheck": true } }',
        "config/house.js": 'export default { rules: { "no-foo": { create: () => ({}) } } };',
        "eslint.config.js": "export default [];",
        "src/eslint.config.js": "export default [];",
      },
      loaded: {
        "src/half.ts": `${HALF}export const load = 1;\n`,
        "src/options.cjs": "exports.a = 1;\n",
      },
      untyped: { "src/half.js": "export const half = (n) => n / 2;\n" },
    });
  });

  it("passes clean work that keeps the starter's switches, and shows its warnings", () => {
    const { types, lint } = students.clean;
    expect([types.status, lint.status], types.message + lint.message).toEqual(["passed", "passed"]);
    expect(JSON.stringify(lint)).toContain("no-debugger");
  });

  it("finds what tsc and eslint find", async () => {
    const cwd = scratchFolder({
      ...GIVEN,
      "package.json": '{ "type": "module" }',
      "src/half.ts": FAULTY,
    });
    symlinkSync(join(projectRoot, "node_modules"), join(cwd, "node_modules"), "junction");
    const printed = async (...args) =>
      (await start(process.execPath, args, { cwd }).finished).stdout;
    const tsc = await printed("node_modules/typescript/bin/tsc", "--noEmit");
    const errors = [...tsc.matchAll(/^(.+)\((\d+),(\d+)\): error (TS\d+)/gm)];
    expect(errors).toHaveLength(2);
    expect(placesOf(students.faulty.types)).toEqual(
      errors.map(([, file, line, column, rule]) => `${file} ${line}:${column} ${rule}`),
    );
    const eslint = await printed("node_modules/eslint/bin/eslint.js", "-f", "json", "src/half.ts");
    const [{ messages }] = JSON.parse(eslint);
    expect(messages).toHaveLength(4);
    expect(placesOf(students.faulty.lint)).toEqual(
      messages.map(({ line, column, ruleId }) => `src/half.ts ${line}:${column} ${ruleId}`),
    );
  });

  it("is steered by none of a student's settings or comments", () => {
    for (const check of ["types", "lint"])
      expect(placesOf(students.steers[check])).toEqual(placesOf(students.faulty[check]));
  });

  it.skipIf(!hasBubblewrap)("runs plugins in the jail", () => {
    expect(students.faulty.lint.message).toContain("Sees the grader: false");
  });

  it("withholds the mark where a plugin would run a student's file", () => {
    expect(JSON.stringify(students.loaded.lint)).toContain(
      "ESLint failed. ESLint tried to run src/options.cjs",
    );
    expect(students.loaded.mark.final).toBeNull();
  });

  it("gives nothing for work that the settings do not cover", () => {
    expect(placesOf(students.untyped.types)).toContain("src/half.js 1:1 not-typescript");
    expect(students.untyped.lint.message).toContain("No rule of the project's ESLint config");
  });
});

describe("a project without settings for the tools", () => {
  const view = (test) => ({
    "src/View.jsx": `import "./view.css";\nexport const View = () => <p>{${test}}</p>;\n`,
  });

  it("is marked by Gradebox's own, which read JSX", async () => {
    const checks = `types: typeChecks({ points: 1 }), lint: lints({ points: 1, rules: { eqeqeq: "error" } })`;
    assign("bare", checks, {}, view("document.title === ''"));
    const { clean, faulty } = await grade("bare", {
      clean: view("document.title"),
      faulty: view("document.titel == ''"),
    });
    expect([clean.types.status, clean.lint.status], clean.types.message).toEqual([
      "passed",
      "passed",
    ]);
    expect(placesOf(faulty.types)).toEqual(["src/View.jsx 2:40 TS2551"]);
    expect(placesOf(faulty.lint)).toEqual(["src/View.jsx 2:46 eqeqeq"]);
  });
});

it("refuses an .eslintrc that the project's ESLint cannot read", async () => {
  assign("old", "lint: lints({ points: 1 })", { ".eslintrc.json": "{}" }, {});
  const { code, stderr } = await gradebox(["verify", "old"], options);
  expect(stderr).toContain("npm install --save-dev eslint@8");
  expect(code).toBe(2);
});
