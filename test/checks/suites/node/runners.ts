// Small projects for each runner, and the real runners to compare the engine with.
import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { afterAll } from "vitest";
import { openNodeEngine } from "../../../../src/checks/suites/node/node-engine.js";
import { openJail } from "../../../../src/sandbox/jail/open-jail.js";
import { scratchFolder } from "../../../support/folders.js";

/** RUNNERS_FROM may name a project that has other versions of the runners installed. */
export const installed = join(process.env.RUNNERS_FROM ?? process.cwd(), "node_modules");
export const jail = await openJail("if-possible");

const engines = [];
afterAll(() => Promise.all(engines.map((engine) => engine.close())));

export function engineWith(options = {}, inJail = jail) {
  engines.push(openNodeEngine(inJail, { jobs: 2, ...options }));
  return engines.at(-1);
}

const CHAI = `const { expect } = require("chai");`;

/** `head` is one line that gives every runner's tests the same names, and `f` from the student. */
export const RUNNERS = {
  jest: {
    command: "jest",
    head: `const f = require("../f.js"), before = beforeAll, after = afterAll;`,
    same: "toBe",
    equal: "toEqual",
    direct: ["jest/bin/jest.js", "--json", "--outputFile=out.json"],
  },
  vitest: {
    command: "vitest run",
    head: `import { describe, it, expect, vi, beforeEach, beforeAll as before, afterAll as after } from "vitest"; import * as f from "../f.js";`,
    same: "toBe",
    equal: "toEqual",
    direct: ["vitest/vitest.mjs", "run", "--reporter=json", "--outputFile=out.json"],
  },
  mocha: {
    command: "mocha",
    head: `const f = require("../f.js"); ${CHAI}`,
    same: "to.equal",
    equal: "to.eql",
    direct: ["mocha/bin/_mocha", "--reporter=json"],
  },
  "node:test": {
    command: "node --test",
    head: `const { describe, it, before, after, beforeEach, mock } = require("node:test"); const f = require("../f.js"); ${CHAI}`,
    same: "to.equal",
    equal: "to.eql",
  },
};
export const NAMES = Object.keys(RUNNERS);

/** Tests are written with `.SAME(` and `.EQUAL(`, and the student's code with `export const`. */
export function projectFor(runner, tests, code, more = {}) {
  const { head, same, equal } = RUNNERS[runner];
  const isModule = runner === "vitest";
  const testFiles = Object.entries(typeof tests === "string" ? { a: tests } : tests).map(
    ([name, text]) => [
      `test/${name}.test.js`,
      `${head}\n${text.replaceAll(".SAME(", `.${same}(`).replaceAll(".EQUAL(", `.${equal}(`)}`,
    ],
  );
  const files = {
    "package.json": JSON.stringify(isModule ? { type: "module" } : {}),
    ...Object.fromEntries(testFiles),
    "f.js": isModule
      ? code
      : code
          .replaceAll("export const ", "exports.")
          .replace(/import (\w+) from ("[^"]+")/g, "const $1 = require($2)"),
    ...more,
  };
  return { files, studentFiles: ["f.js"], packages: { node_modules: installed } };
}

/** Surveys the solution, and gives a function that runs a student's f.js. */
export async function suiteOf(
  runner,
  tests,
  solution,
  { more, engine = engineWith(), cache = scratchFolder(), secretFiles, ...given } = {},
) {
  const command = { runner, command: RUNNERS[runner].command, ...given };
  const laid = (code) => ({ ...projectFor(runner, tests, code, more), cache, secretFiles });
  const survey = await engine.survey(command, laid(solution));
  const run = (code, files = Object.keys(survey.results), listener) =>
    engine.run(command, survey, laid(code), files, listener);
  return { survey, run };
}

/** Each test's verdict by its id. A failure is given by its cause. */
export function causes({ results }) {
  return Object.fromEntries(
    Object.entries(results).flatMap(([path, { tests, loadFailure }]) =>
      loadFailure
        ? [[path, loadFailure.cause.kind]]
        : tests.map(({ id, outcome }) => [id, outcome.failure?.cause.kind ?? outcome.kind]),
    ),
  );
}

export function failureOf({ results }, id) {
  const files = Object.values(results);
  return (
    files.flatMap(({ tests }) => tests).find((test) => test.id === id)?.outcome.failure ??
    files[0].loadFailure
  );
}

/** The own titles of the tests that pass when the runner is run directly, outside any jail. */
export function passedDirectly(runner, { files }) {
  const cwd = scratchFolder(files);
  symlinkSync(installed, join(cwd, "node_modules"), "junction");
  const [script, ...flags] = RUNNERS[runner].direct ?? [];
  const args = script
    ? [relative(cwd, join(installed, script)), ...flags]
    : ["--test", "--test-reporter=tap"];
  const { stdout } = spawnSync(process.execPath, args, {
    cwd,
    encoding: "utf8",
    env: { PATH: process.env.PATH },
  });
  if (runner === "mocha")
    return JSON.parse(stdout.slice(stdout.indexOf("{\n"))).passes.map(({ title }) => title);
  if (runner === "node:test")
    return [...stdout.matchAll(/^ *ok \d+ - ([^#\n]*)\n(?![^.]*\.\d+\n *type: 'suite')/gm)].map(
      ([, title]) => title,
    );
  return JSON.parse(readFileSync(join(cwd, "out.json"), "utf8")).testResults.flatMap(
    ({ assertionResults }) =>
      assertionResults.filter(({ status }) => status === "passed").map(({ title }) => title),
  );
}
