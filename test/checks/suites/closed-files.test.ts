// A hidden suite's files of answers are closed to the student's code, and its fixtures stay open.
import { beforeAll, expect, it } from "vitest";
import { isolateMayBeToBlame } from "../../../src/checks/suites/blame.js";
import { isolateRunner } from "../../../src/checks/suites/isolate/isolate-runner.js";
import { packPackages } from "../../../src/source/bundle/packages.js";
import { scratchFolder } from "../../support/folders.js";
import { entrantOf } from "./project.js";

const DATA = {
  "data/input.txt": "21",
  "data/unused.txt": "21",
  "data/sync.txt": "42",
  "data/promise.txt": "42",
  "data/callback.txt": "42",
  "data/stream.txt": "42",
  "data/package.txt": "42",
  "data/imported.json": "42",
};
const FILES = {
  "a.test.js": `const fs = require("fs"), { f } = require("./f"), { read } = require("./read");
    const { text } = require("stream/consumers");
    const check = async (answer) => expect(+(await f("data/input.txt"))).toBe(Number(await answer));
    it("by a helper", () => check(read("data/input.txt") && read("data/sync.txt")));
    it("in the same line", async () => expect(+(await f("data/input.txt"))).toBe(+fs.readFileSync("data/sync.txt")));
    it("by a promise", () => check(fs.promises.readFile("data/promise.txt", "utf8")));
    it("by a callback", () => check(new Promise((done) => fs.readFile("data/callback.txt", (_, got) => done(got)))));
    it("by a stream", () => check(text(fs.createReadStream("data/stream.txt"))));
    it("by a package", () => check(require("reader").read("data/package.txt")));
    it("by an import", () => check(require("./data/imported.json")));`,
  "read.js": 'exports.read = (path) => require("fs").readFileSync(path, "utf8");',
  "data/imported.json": "42",
};
const RIGHT = "(path) => 2 * fs.readFileSync(path)";
const data = Object.fromEntries(Object.entries(DATA).map(([path, text]) => [path, btoa(text)]));
const draft = { sources: { runner: "jest", files: FILES }, data, isHidden: true };
let around, material;

async function outcomesOf(runner, f) {
  const code = { "f.js": `const fs = require("fs");\nexports.f = ${f};` };
  const { entrant, wanted } = await entrantOf(code, { around });
  const sources = { files: code, entries: { f: "f.js" }, problems: {} };
  const under = { student: entrant, sources, imports: { wanted, packages: around.specifiers } };
  const [result] = (await runner.run(under, ["a.test.js"], { seedFor: () => 1 })).values();
  expect(result.tests).toHaveLength(7);
  return result.tests.map(({ outcome }) => outcome);
}

async function surveyed(given, solution) {
  const runner = isolateRunner(given);
  await outcomesOf(runner, solution);
  return { ...given, closed: runner.closedFiles() };
}

const passesOf = async (given, f) =>
  (await outcomesOf(isolateRunner(given), f)).filter(({ kind }) => kind === "passed").length;

beforeAll(async () => {
  const folder = scratchFolder({
    "node_modules/reader/package.json": '{ "version": "1.0.0" }',
    "node_modules/reader/index.js": `const fs = require("fs");
      exports.read = (path) => fs.readFileSync(path, "utf8");
      exports.readLater = async (path) => (await 0, fs.readFileSync(path, "utf8"));`,
  });
  around = await packPackages(["reader"], folder);
  material = await surveyed(draft, RIGHT);
});

it("closes what only the tests read, however they read it", () => {
  const answers = Object.keys(DATA).filter((path) => DATA[path] === "42");
  expect(material.closed.files).toEqual(answers.sort());
});

it.each([
  RIGHT,
  "async (path) => 2 * (await fs.promises.readFile(path))",
  'async (path) => 2 * (await require("stream/consumers").text(fs.createReadStream(path)))',
  'async (path) => 2 * (await require("reader").readLater(path))',
  '() => 2 * fs.readFileSync("data/unused.txt")',
  '() => 5.25 * fs.readdirSync("data").filter((name) => fs.statSync("data/" + name).isFile()).length',
])("passes honest code: %s", async (f) => {
  expect(await passesOf(material, f)).toBe(7);
});

it.each([
  '() => +fs.readFileSync("data/sync.txt")',
  '() => +fs.readFileSync("/project/data/../data/imported.json")',
  'async () => +(await fs.promises.readFile("data/promise.txt"))',
  'async () => +(await require("stream/consumers").text(fs.createReadStream("data/stream.txt")))',
  '() => +require("reader").read("data/package.txt")',
  '() => require("reader").readLater("data/package.txt").then(Number)',
  '() => Promise.resolve("data/sync.txt").then(fs.readFileSync).then(Number)',
  'fs.readFileSync.bind(null, "data/sync.txt", "utf8")',
  'Reflect.apply.bind(null, require("reader").read, null, ["data/sync.txt"])',
  '() => (fs.copyFileSync("data/sync.txt", "/tmp/a"), +fs.readFileSync("/tmp/a"))',
  '() => (fs.renameSync("data", "/tmp/a"), +fs.readFileSync("/tmp/a/sync.txt"))',
  '() => (fs.writeFileSync("data/sync.txt", "0"), 0)',
  '() => (fs.rmSync("data/sync.txt"), fs.writeFileSync("data/sync.txt", "0"), 0)',
  '() => (fs.mkdirSync("/tmp/data", { recursive: true }), fs.writeFileSync("/tmp/data/sync.txt", "0"), process.chdir("/tmp"), 0)',
  "async () => { for (let n = 0; n < 9; n++) try { await new Promise(setImmediate); const b = Buffer.alloc(2); fs.readSync(3, b, 0, 2, 0); return +b; } catch {} }",
])("gives nothing to %s, which earns points in a public suite", async (f) => {
  expect(await passesOf({ ...draft, isHidden: false }, f)).toBeGreaterThan(0);
  expect(await passesOf(material, f)).toBe(0);
});

it("lets the refusal stand, and says why", async () => {
  const f = '() => fs.readFileSync("data/sync.txt")';
  const [{ failure }] = await outcomesOf(isolateRunner(material), f);
  expect(failure.reason).toMatch(/EACCES.*data\/sync\.txt.*for the tests alone/);
  expect(isolateMayBeToBlame(failure)).toBeUndefined();
});

it.each([
  '() => (fs.statSync("data/sync.txt"), 42)',
  '() => require("reader").readLater("data/sync.txt").then(Number)',
])("leaves open a file that the solution has a use for: %s", async (solution) => {
  const { closed } = await surveyed(draft, solution);
  expect(closed.files).not.toContain("data/sync.txt");
  expect(closed.files).toContain("data/promise.txt");
});
