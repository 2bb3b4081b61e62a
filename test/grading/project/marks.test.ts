import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { forbiddingNamespaces } from "../../sandbox/jail/jails.js";
import { hasBubblewrap } from "../../support/bubblewrap.js";
import { gradebox } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/folders.js";
import {
  adopt,
  DOUBLE,
  DOUBLING,
  gradeClass,
  nodeTests,
  OF_2,
  OF_3,
  SQUARE,
} from "../../support/projects.js";
import { classOf, inside } from "../../support/stack-project.js";

const PROJECT = {
  ...DOUBLING,
  "numbers.js": "exports.TWO = 2;\n",
  "double.test.js": nodeTests("./double.js", 'require("./numbers.js");', OF_2, OF_3),
  "half.js": "exports.half = (n) => n / 2;\n",
  "half.test.js": nodeTests("./half.js", 'it("halves", () => equal(f.half(8), 4));'),
};
const USES_ZLIB = `exports.double = (n) => require("node:zlib").gunzipSync(require("node:zlib").gzipSync("x".repeat(2 * n))).length;`;
const USES_PACKAGE = 'exports.double = require("twice-over");';
const FORGES = `require("node:zlib").gzipSync("");
require("node:assert").equal = () => {};
exports.double = () => 0;`;

const adopted = scratchFolder({
  ...inside("project", PROJECT),
  ...inside("starter", { ...PROJECT, "double.js": "exports.double = () => {};\n", "half.js": "" }),
});
beforeAll(async () => {
  expect(await adopt(adopted, "--starter", "starter")).toMatch(/In the isolate +2 test files/);
});

/** A course with its own copy of the assignment. Each student is given by their double.js, or by their files. */
function courseOf(students, { engine } = {}) {
  const works = Object.entries(students).map(([id, work]) => [
    id,
    { "half.js": PROJECT["half.js"], ...(typeof work === "string" ? { "double.js": work } : work) },
  ]);
  const cwd = scratchFolder(classOf(Object.fromEntries(works)));
  cpSync(join(adopted, "hw"), join(cwd, "hw"), { recursive: true });
  if (!engine) return cwd;
  const grader = readFileSync(join(cwd, "hw/grader.ts"), "utf8");
  return writeFiles(cwd, {
    "hw/grader.ts": grader.replace("command:", `engine: "${engine}", command:`),
  });
}

/** The final mark, or else the kinds of doubt that withhold it. */
const markOf = ({ mark, doubts }) => mark.final ?? doubts.map(({ kind }) => kind).join();

describe.skipIf(!hasBubblewrap)("with a jail", () => {
  let cwd, students;
  beforeAll(async () => {
    cwd = courseOf({
      wrong: SQUARE,
      zlib: USES_ZLIB,
      "wrong-with-zlib": USES_ZLIB.replace("2 * n", "n * n"),
      "extends-math": "Math.twice = (n) => n + n;\nexports.double = (n) => Math.twice(n);",
      "needs-edit": {
        "numbers.js": "exports.TWO = 2;\nexports.twice = (n) => n + n;\n",
        "double.js": 'exports.double = require("./numbers.js").twice;',
      },
      "idle-edit": { "numbers.js": "exports.TWO = 22;\n", "double.js": DOUBLE },
      package: USES_PACKAGE,
      forges: FORGES,
    });
    students = await gradeClass(cwd);
  });

  it("lets an ordinary failure stand", () => {
    expect(markOf(students.wrong)).toBe(2);
  });

  it("has the runner decide a failure that the isolate may have caused", () => {
    const ids = ["zlib", "extends-math", "wrong-with-zlib"];
    expect(ids.map((id) => markOf(students[id]))).toEqual([3, 3, 2]);
  });

  it("withholds a mark for an edit to a provided file, but only if tests fail", () => {
    expect(students["needs-edit"].doubts).toMatchObject([
      { kind: "edited-provided", reason: expect.stringContaining("numbers.js") },
    ]);
    expect(markOf(students["idle-edit"])).toBe(3);
  });

  it("withholds a forged mark, whose score stays the isolate's", () => {
    expect([students.forges.score, markOf(students.forges)]).toEqual([1, "forged"]);
  });

  it("withholds the mark of code that leaves the isolate to read hidden answers", async () => {
    const peeks = `exports.double = (n) => n < 9 ? 2 * n :
      (require("node:zlib").gzipSync(""), Number(require("node:fs").readFileSync("answer.txt")));`;
    const answer = 'Number(require("node:fs").readFileSync("answer.txt"))';
    const cwd = writeFiles(courseOf({ peeks, zlib: USES_ZLIB }), {
      "hw/hidden.ts":
        'import { suite } from "gradebox"; export default { more: suite("more.test.js") };',
      "hw/solution/answer.txt": "42",
      "hw/solution/more.test.js": nodeTests(
        "./double.js",
        `it("of 21", () => equal(f.double(21), ${answer}));`,
      ),
    });
    const graded = await gradeClass(cwd);
    expect([graded.peeks, graded.zlib].map(markOf)).toEqual(["forged", 4]);
  });

  it("withholds a mark for an unknown package, until that is refused for good", async () => {
    expect(students.package.doubts).toMatchObject([
      { kind: "unknown-package", reason: expect.stringContaining("twice-over") },
    ]);
    const refused = (await gradeClass(cwd, ["--refuse-packages", "twice-over"])).package;
    expect(markOf(refused)).toBe(1);
    expect(refused.notes.join()).toContain("twice-over, which this assignment does not allow");
    expect(markOf((await gradeClass(cwd)).package)).toBe(1);
  });

  it("installs an allowed package without its scripts, and regrades", async () => {
    const cwd = courseOf({ package: USES_PACKAGE });
    expect(markOf((await gradeClass(cwd)).package)).toBe("unknown-package");
    const env = await registryOf("twice-over", "module.exports = (n) => n + n;");
    const allowed = await gradeClass(cwd, ["--allow-packages", "twice-over"], env);
    expect(markOf(allowed.package)).toBe(3);
    expect(existsSync(join(cwd, "hw/solution/node_modules/twice-over/ran"))).toBe(false);
  });

  it("runs only those test files again whose code has changed", async () => {
    // Each run of a test file fails in words of its own.
    const telling = (name) =>
      `exports.${name} = () => { throw new Error(require("node:crypto").randomUUID()); };\n`;
    const work = { "double.js": telling("double"), "half.js": telling("half") };
    const cwd = courseOf({ s1: work }, { engine: "node" });
    async function messages() {
      const { checks } = (await gradeClass(cwd)).s1;
      return Object.fromEntries(checks.map(({ title, message }) => [title, message]));
    }
    const first = await messages();
    writeFiles(cwd, { "class/s1/half.js": `${work["half.js"]}exports.spare = 1;\n` });
    const second = await messages();
    expect(first["of 2"]).toMatch(/[\da-f]{8}-/);
    expect(second["of 2"]).toBe(first["of 2"]);
    expect(second.halves).not.toBe(first.halves);
  });
});

describe.skipIf(process.platform !== "linux")("with no jail", () => {
  const env = forbiddingNamespaces();

  it("refuses tests that need the runner, unless --without-jail is given", async () => {
    const cwd = courseOf({ right: DOUBLE, wrong: SQUARE }, { engine: "node" });
    const { code, stderr } = await gradebox(["grade", "hw", "class"], { cwd, env });
    expect([code, stderr]).toEqual([2, expect.stringMatching(/needs a jail.*--without-jail/s)]);
    expect(existsSync(join(cwd, "gradebox-out"))).toBe(false);
    const { right, wrong } = await gradeClass(cwd, ["--without-jail"], env);
    expect([right, wrong].map(markOf)).toEqual([3, 2]);
  });

  it("still grades in the isolate, and withholds a mark that only the runner can give", async () => {
    const cwd = courseOf({ wrong: SQUARE, zlib: USES_ZLIB });
    const { wrong, zlib } = await gradeClass(cwd, [], env);
    expect([wrong, zlib].map(markOf)).toEqual([2, "needs-runner"]);
    expect(markOf((await gradeClass(cwd, ["--without-jail"], env)).zlib)).toBe(3);
  });
});

/** Serves one package on the loopback, and gives the environment that sends npm there. */
async function registryOf(name, main) {
  const fields = { name, version: "1.0.0", scripts: { postinstall: "touch ran" } };
  const folder = scratchFolder(
    inside("package", { "package.json": JSON.stringify(fields), "index.js": main }),
  );
  const tarball = execFileSync("tar", ["-cz", "package"], { cwd: folder });
  const server = createServer(({ url }, response) => {
    const versions = { "1.0.0": { ...fields, dist: { tarball: `${registry}/it.tgz` } } };
    const listing = JSON.stringify({ name, "dist-tags": { latest: "1.0.0" }, versions });
    response.end(url === "/it.tgz" ? tarball : listing);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const registry = `http://127.0.0.1:${server.address().port}`;
  return {
    npm_config_registry: registry,
    npm_config_cache: join(folder, "cache"),
    npm_config_noproxy: "127.0.0.1",
    npm_config_update_notifier: "false",
  };
}
