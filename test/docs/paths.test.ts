import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { projectRoot } from "../support/cli.js";
import { readProjectFile } from "../support/manual.js";

const below = (folder) =>
  readdirSync(join(projectRoot, folder), { recursive: true }).map((path) => join(folder, path));
const code = ["src", "test", "scripts", "graders", "bench"].flatMap(below);

it.each(["CONTRIBUTING.md", ...below("docs/internals")])("names only real code in %s", (page) => {
  const named = readProjectFile(page).match(/(?<=`)\w[\w/.-]*\.(tsx?|js|css)(?=`)/g) ?? [];
  expect(named.filter((path) => !code.some((each) => `/${each}`.endsWith(`/${path}`)))).toEqual([]);
});

it("gives each folder of src/ a row in CONTRIBUTING.md", () => {
  const folders = readdirSync(join(projectRoot, "src")).filter((name) => !name.includes("."));
  const rows = readProjectFile("CONTRIBUTING.md").match(/(?<=^\| `)\w+/gm);
  expect(rows.toSorted()).toEqual(folders.toSorted());
});
