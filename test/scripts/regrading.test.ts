import { appendFileSync, cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { gradingId } from "../../scripts/grading-id.js";
import { gradingVersions } from "../../src/sandbox/host/versions.js";
import { projectRoot, start } from "../support/cli.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { linkDependencies } from "../support/installs.js";
import { RIGHT, SUM } from "../support/sum.js";

function copyOf(...paths) {
  const root = scratchFolder();
  for (const path of paths) cpSync(join(projectRoot, path), join(root, path), { recursive: true });
  return root;
}

it("a build's id follows the grading code and the guest's assets, and nothing else", async () => {
  const root = copyOf("src", "dist/assets");
  const options = {
    root,
    workers: ["src/sandbox/host/watchdog.ts"],
    pageAssets: ["dist/assets/base.css"],
  };
  let id = await gradingId(options);
  async function changesId(path, addition = "\nconsole.log(1);") {
    const before = id;
    appendFileSync(join(root, path), addition);
    id = await gradingId(options);
    return id.code !== before.code;
  }
  for (const path of [
    "dist/assets/base.css",
    "src/gradebook/reports/junit.ts",
    "src/cli/output.ts",
  ]) {
    expect(await changesId(path), path).toBe(false);
  }
  expect(await changesId("src/sandbox/values/compare.ts", "\n// A comment")).toBe(false);
  for (const path of [
    "src/sandbox/values/compare.ts",
    "src/base/text/decode.ts",
    "src/intake/collect.ts",
    "src/sandbox/host/watchdog.ts",
    "dist/assets/guest.js",
    "dist/assets/added.js",
  ]) {
    expect(await changesId(path), path).toBe(true);
  }
});

it("the environment names Node, the sandbox and the libraries that grade, with theirs", () => {
  const names = gradingVersions().map((each) => each.replace(/@[\d.]+$/, ""));
  expect(names).toEqual(
    expect.arrayContaining([
      ...["node", "fast-check", "pure-rand", "esbuild"],
      expect.stringContaining("isolated-vm"),
    ]),
  );
  expect(names).not.toContain("commander");
});

it("stored results are graded again under another Node or fast-check", async () => {
  const root = copyOf("dist", "package.json");
  linkDependencies(root);
  const course = scratchFolder({
    ...SUM,
    "class/s1/sum.ts": RIGHT,
    "next-node.mjs":
      'Object.defineProperty(process.versions, "node", { value: process.versions.node + "1" });',
  });
  async function reuses(...nodeFlags) {
    const args = [...nodeFlags, join(root, "dist/cli.js"), "grade", "sum", "class", "--jobs", "1"];
    const { code, stdout, stderr } = await start(process.execPath, args, { cwd: course }).finished;
    expect(code, stderr).toBe(0);
    return stdout.includes("from stored results");
  }
  expect([await reuses(), await reuses()]).toEqual([false, true]);

  const path = "node_modules/fast-check";
  rmSync(join(root, path));
  for (const name of [path, "node_modules/pure-rand"]) {
    cpSync(join(projectRoot, name), join(root, name), { recursive: true });
  }
  const manifest = JSON.parse(readFileSync(join(root, path, "package.json"), "utf8"));
  writeFiles(root, {
    [`${path}/package.json`]: JSON.stringify({ ...manifest, version: "4.999.0" }),
  });
  expect(await reuses()).toBe(false);
  expect(await reuses("--import", pathToFileURL(join(course, "next-node.mjs")).href)).toBe(false);
});

it("another version of a lint tool regrades only an assignment that lints", async () => {
  const root = copyOf("dist", "package.json", "node_modules/globals");
  linkDependencies(root);
  const course = scratchFolder({
    ...SUM,
    "linted/solution/sum.ts": RIGHT,
    "linted/grader.ts": `import { assignment, lints } from "gradebox";
export default assignment({ title: "Lint", checks: { lint: lints({ points: 1 }) } });`,
    "class/s1/sum.ts": RIGHT,
  });
  async function reuses(id) {
    const args = [join(root, "dist/cli.js"), "grade", id, "class", "--jobs", "1"];
    const { code, stdout, stderr } = await start(process.execPath, args, { cwd: course }).finished;
    expect(code, stderr).toBe(0);
    return stdout.includes("from stored results");
  }
  expect([await reuses("sum"), await reuses("linted"), await reuses("linted")]).toEqual([
    false,
    false,
    true,
  ]);
  writeFiles(root, {
    "node_modules/globals/package.json": '{ "name": "globals", "version": "99.0.0" }',
  });
  expect([await reuses("sum"), await reuses("linted")]).toEqual([true, false]);
});
