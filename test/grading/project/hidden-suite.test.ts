import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { contentsOf } from "../../../src/base/storage/folders.js";
import { hasBubblewrap } from "../../support/bubblewrap.js";
import { gradebox, gradeboxJson, projectRoot } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";

const SECRET = "onlyForStaff";
const DOUBLE = "exports.double = (n) => 2 * n;\n";
const LOAD = 'const { double } = require("../src/double.js");\n';

/** Each is used in another way. */
const OF_HIDDEN = {
  "jest.config.staff.js": `module.exports = { setupFiles: ["./test/staff-setup.js"] }; // ${SECRET}`,
  "tsconfig.staff.json": `{} // ${SECRET}`,
  "test/staff-setup.js": `globalThis.tag = require("./staff-tag.js"); // ${SECRET}`,
  "test/staff-tag.js": `module.exports = "${SECRET}";`,
  "test/late-helper.js": `module.exports = -3; // ${SECRET}`,
  "test/fixtures/case1.txt": `-6 ${SECRET}`,
  "test/fixtures/package.json": `{ "name": "${SECRET}" }`,
  "test/__snapshots__/more.test.js.snap": `// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n\nexports[\`halves 1\`] = \`"${SECRET} 1"\`;\n`,
  "test/more.test.js": `${LOAD}
test("halves", () => expect(tag + " " + double(0.5)).toMatchSnapshot());
test("goes below zero", () => {
  const answer = require("fs").readFileSync(__dirname + "/fix" + "tures/ca" + "se" + 1 + ".t" + "xt", "utf8");
  expect(double(require("./late-" + "helper")) + " " + tag).toBe(answer);
});`,
};
const OF_PUBLIC = {
  "package.json": '{ "scripts": { "staff": "jest -c jest.config.staff.js" } }',
  "jest.config.js": 'module.exports = { setupFiles: ["<rootDir>/test/setup"] };',
  "tsconfig.json": '{ "compilerOptions": { "allowJs": true, "types": [] }, "include": ["src"] }',
  "test/setup.js": 'globalThis.two = require("./two.js");',
  "test/two.js": "module.exports = 2;",
  "test/double.test.js": `${LOAD}test("doubles", () => expect(double(two)).toBe(4));`,
};

describe.skipIf(!hasBubblewrap)("a hidden suite under the project's runner", () => {
  const cwd = scratchFolder({
    ...Object.fromEntries(
      Object.entries({ ...OF_HIDDEN, ...OF_PUBLIC }).flatMap(([path, text]) => [
        [`hw/solution/${path}`, text],
        [`hw/starter/${path}`, text],
      ]),
    ),
    "hw/solution/src/double.js": DOUBLE,
    "hw/starter/src/double.js": "exports.double = () => 0;\n",
    "hw/grader.ts": `import { assignment, suite, typeChecks } from "gradebox";
export default assignment({
  title: "Double",
  checks: { shown: suite("test/double.test.js", { command: "jest", engine: "node" }), types: typeChecks({ points: 0 }) },
});`,
    "hw/hidden.ts": `import { suite } from "gradebox";
export default {
  more: suite("test/more.test.js", { command: "jest -c jest.config.staff.js", engine: "node", points: 8 }),
};`,
    "class/right/src/double.js": DOUBLE,
    "class/lister/src/double.js": `exports.double = () => {
      const fs = require("fs");
      const list = (folder) => fs.readdirSync(folder, { withFileTypes: true }).flatMap((each) =>
        /^(\\.|node_modules)/.test(each.name) ? [] : each.isDirectory() ? list(folder + each.name + "/") : folder + each.name);
      throw new Error(globalThis.tag + " saw " + list("./").sort().join(" ") + ".");
    };`,
  });
  symlinkSync(join(projectRoot, "node_modules"), join(cwd, "hw/solution/node_modules"), "junction");
  const run = async (...args) => expect(await gradebox(args, { cwd })).toMatchObject({ code: 0 });
  const textOf = (folder) => Object.values(contentsOf(join(cwd, folder))).join();

  let lister, right;
  beforeAll(async () => {
    const args = ["grade", "hw", "class", "--out", "out"];
    [lister, right] = (await gradeboxJson(args, { cwd })).students;
  });

  it("counts, with its own settings, helpers, fixtures and snapshots", () => {
    expect([right.score, lister.score]).toEqual([9, 0]);
  });

  it("leaves none of those in a public suite's jail", () => {
    const seen = [...Object.keys(OF_PUBLIC), "src/double.js"].map((path) => `./${path}`).sort();
    expect(lister.checks[0].message).toContain(`undefined saw ${seen.join(" ")}.\n`);
  });

  it("keeps what the student's code saw there out of the feedback", async () => {
    expect(lister.checks.at(-1).message).toContain(SECRET);
    await run("report", "out");
    expect(textOf("out/feedback")).toContain("undefined saw");
    expect(textOf("out/feedback")).not.toContain(SECRET);
  });

  it("stays out of a kit, although the starter has its files", async () => {
    await run("init", "hw", "kit");
    const files = contentsOf(join(cwd, "kit"));
    expect(Object.keys(files)).toEqual(expect.arrayContaining(Object.keys(OF_PUBLIC)));
    const runtime = JSON.parse(files[".gradebox/runtime"]).files;
    const pack = runtime["dist/assignments/hw.json"];
    for (const [path, text] of Object.entries(OF_HIDDEN)) {
      expect(Object.keys(files)).not.toContain(path);
      expect(pack.includes(Buffer.from(text).toString("base64")), path).toBe(false);
    }
    expect(textOf("kit").includes(SECRET)).toBe(false);
  });
});
