// Which failed tests may be the isolate's doing, and which are the student's for certain.
import { describe, expect, it } from "vitest";
import { isolateMayBeToBlame } from "../../../src/checks/suites/blame.js";
import { isolateRunner } from "../../../src/checks/suites/isolate/isolate-runner.js";
import { SuiteResults } from "../../../src/checks/suites/suite-results.js";
import { packPackages } from "../../../src/source/bundle/packages.js";
import { scratchFolder } from "../../support/folders.js";
import { entrantOf, run } from "./project.js";

const TESTS = `const { f } = require("./f");
it("works", async () => expect(await f()).toBe(1));`;

/** "passed", "stands", or what the isolate may be blamed for. */
function blames({ tests, loadFailure }) {
  const failures = loadFailure ? [loadFailure] : tests.map(({ outcome }) => outcome.failure);
  return failures.map((each) => (each ? (isolateMayBeToBlame(each) ?? "stands") : "passed"));
}

const codeOf = (body) => ({ "f.js": `exports.f = function f() {\n${body}\n};` });
const blameFor = async (body, options, tests = TESTS) =>
  blames(await run("jest", { "a.test.js": tests }, codeOf(body), options)).join();

it.each([
  'require("zlib").gzipSync("");',
  'try { require("zlib").gzipSync(""); } catch { return 2; }',
  'return require("http").STATUS_CODES[404] === "Not Found" ? 1 : 2;',
  'return Object.keys(require("vm")).length ? 1 : 2;',
  'try { require("fs").symlinkSync("a", "b"); } catch { process.exit(1); }',
  'try { require("joi"); } catch { return 2; }',
  'return import("./" + f.name).catch(() => 2);',
  'require("./style.css");',
  "return fetch('x');",
  "try { new Blob([]); } catch { return 2; }",
  'return typeof WebAssembly === "object" ? 1 : 2;',
  "return globalThis.fetch ? 1 : 2;",
  'return "fetch" in globalThis ? 1 : 2;',
  'require("fs").readFileSync(__filename);',
  'return require("fs").existsSync(__dirname + "/a.test.js") ? 1 : 2;',
  'return require("fs").readdirSync(__dirname).length ? 1 : 2;',
  'require("fs").readFileSync("package.json");',
  'require("fs").readFileSync("/usr/share/dict/words");',
  'return process.env.NODE_ENV === "test" ? 1 : 2;',
  'require.resolve("./f");',
  'require("fs").openSync("a", 65);',
  'return require("fs/promises").open("a", "w").then((file) => file.chmod(0));',
  'require("stream").Readable.toWeb(require("stream").Readable.from([]));',
  "return import.meta.env.MODE;",
  'return require("./F").g;',
  "return <p />;",
])("says that the isolate lacks something for %s", async (body) => {
  expect(await blameFor(body)).toBe("lacks");
});

it.each([
  '"use strict"; Object.assign(Math, { one: 1 });',
  "try { Object.assign(Math, { one: 1 }); } catch {} return Math.one;",
  'Math["o" + f.name] = 1; return Math.of;',
  "const M = Math; M.one = 1; return Math.one;",
  "for (const T of [Array, String]) T.prototype.one = 1; return [].one;",
  "[].__proto__.one = 1; return [].one;",
  'if (!("one" in [])) Array.prototype.one = 1; return [].one;',
  "Number.prototype[Symbol.iterator] = function* () { yield 1; }; return [...2][0];",
  "console.log = () => 1; process.exit(1);",
  'try { Object.defineProperty(globalThis, "crypto", { value: 1 }); } catch {} return crypto;',
  "return new Error().stack.includes(__filename) ? 1 : 2;",
  "return f();",
  "return new Promise(() => {});",
  "return new ArrayBuffer(2 ** 30);",
  'try { require("fs").writeFileSync("a", "a".repeat(2e7)); } catch { return 2; }',
  "return Date.now() > 18e11 ? 1 : 2;",
  "return Math.random().toString(16).length > 12 ? 1 : 2;",
  "return String(f).match(/an[d]/) ? 1 : 2; // and",
  'return typeof jest === "undefined" ? 2 : 1;',
  'describe("mine", () => {});',
])("says that a limit may be to blame for %s", async (body) => {
  expect(await blameFor(body)).toBe("limit");
});

it.each([
  "return 2;",
  'throw new RangeError("no");',
  "return (Math.random();",
  "return nothing;",
  "return document.title;",
  'return typeof window === "object" ? 1 : prompt();',
  "return {}.transfer();",
  'require("node:child_process"); return 2;',
  'require("./helper");',
  'require("fs").readFileSync("tests/absent.txt");',
  'require("fs").writeFileSync("/tmp/a", ""); return require("fs").readdirSync("/tmp");',
  "class File {} const Request = new File(); console.log(Request, new Map()); return Request;",
  'const { max } = Math; return ["2"].map(Number).filter(Boolean) instanceof Array && max(2);',
  "class E extends Error {} return new Date(0).constructor === Date && new E();",
  "process.exit(1);",
])("lets the failure stand for %s", async (body) => {
  expect(await blameFor(body)).toBe("stands");
});

it("doubts the tests after the one that met something, and none before", async () => {
  const tests = `const { f } = require("./f");
    it("before", () => expect(1).toBe(2));
    it("meets", () => f());
    it("after", () => expect(1).toBe(2));`;
  expect(await blameFor("try { fetch(); } catch {}", {}, tests)).toBe("stands,passed,lacks");
  expect(await blameFor("new ArrayBuffer(2 ** 30);", {}, tests)).toBe("stands,limit,limit");
});

it("is not misled by what the tests put in the place of an absent thing", async () => {
  const tests = `const before = globalThis.fetch;
    globalThis.fetch = jest.fn(() => 2);
    jest.spyOn(require("child_process"), "execSync").mockReturnValue(0);
    jest.mock("node:zlib", () => ({ gzipSync: () => 0 }));
    ${TESTS}`;
  const body = 'return fetch() + require("child_process").execSync() + require("zlib").gzipSync()';
  expect(await blameFor(`${body};`, {}, tests)).toBe("stands");
  expect(await blameFor(`${body} - 1;`, {}, tests)).toBe("passed");
});

it("knows a circle of imports from a name that is used too early", async () => {
  const f = 'import "./g.js"; export const one = 1, f = () => one;';
  const blame = async (g) => blames(await run("jest", TESTS, { "f.js": f, "g.js": g }));
  expect(await blame('import { one } from "./f.js"; export const two = one;')).toEqual(["lacks"]);
  expect(await blame("export const two = one, one = 1;")).toEqual(["stands"]);
});

it("passes over what a package tries as it loads, but not what it needs later", async () => {
  const folder = scratchFolder({
    "node_modules/tries/package.json": '{ "version": "1.0.0" }',
    "node_modules/tries/index.js": `try { require("optional"); } catch {}
      const { gzipSync } = require("zlib");
      exports.pack = () => { try { return gzipSync(); } catch { return 2; } };`,
  });
  const around = await packPackages(["tries"], folder);
  expect(await blameFor('require("tries"); return 2;', { around })).toBe("stands");
  expect(await blameFor('return require("tries").pack();', { around })).toBe("lacks");
});

describe("in a project that has more files than the isolate compiles", () => {
  async function failureOf(code, others, tests = TESTS) {
    const { entrant, wanted } = await entrantOf(code);
    const sources = { files: { ...code, ...others }, entries: { f: "f.js" }, problems: {} };
    const material = { sources: { runner: "jest", files: { "a.test.js": tests } }, data: {} };
    const context = { student: entrant, sources, imports: { wanted }, withhold() {} };
    const results = new SuiteResults("a", material, isolateRunner(material), { seedFor: () => 1 });
    return results.failureOf(WORKS, context);
  }
  const WORKS = { file: "a.test.js", titles: ["works"], runId: "works", onLine: [0, 1] };

  it.each([
    ['require("./lib");', "lib/package.json", "lacks"],
    ['require("./view");', "view.jsx", "lacks"],
    ['require("./view");', "test/view.js", undefined],
    ["return 2;", "F.js", "lacks"],
    ['require("fs").readFileSync("words.txt");', "words.txt", "lacks"],
    ['require("fs").readFileSync("lib/words.txt");', "lib/a.js", undefined],
    ['require("fs").writeFileSync("lib/words.txt", "");', "lib/a.js", "lacks"],
  ])("%s beside %s gives %s", async (body, other, blame) => {
    expect(isolateMayBeToBlame(await failureOf(codeOf(body), { [other]: "" }))).toBe(blame);
  });

  it("doubts a test that was never declared", async () => {
    const tests = 'if (require("./f").f()) it("works", () => {});';
    const failure = await failureOf(codeOf("return globalThis.fetch;"), {}, tests);
    expect(isolateMayBeToBlame(failure)).toBe("lacks");
  });
});

it.each([
  ["f/index.js", "lacks"],
  ["f.jsx", "lacks"],
  ["test/f.js", "stands"],
])("says of a graded file that is missing beside %s: %s", async (other, blame) => {
  const options = { absent: ["f"], listProject: () => [other] };
  expect(blames(await run("jest", TESTS, {}, options))).toEqual([blame]);
});
