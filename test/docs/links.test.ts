import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { projectRoot } from "../support/cli.js";
import { readProjectFile } from "../support/manual.js";

const below = (folder) =>
  readdirSync(join(projectRoot, folder), { recursive: true }).map((path) => join(folder, path));
const pages = [
  ...readdirSync(projectRoot),
  ...["docs", "assignments", "submissions"].flatMap(below),
].filter((path) => path.endsWith(".md") && !path.includes("node_modules"));

const proseOf = (page) => readProjectFile(page).replace(/^```.*?^```$/gms, "");

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page) {
  return (proseOf(page).match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

/** Each link to a file of the project, with that file's path from the project's root. */
function linksOf(page) {
  const links = proseOf(page).match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
  return links.map((link) => {
    const [path, anchor] = link.split("#");
    return { link, anchor, target: path ? join(dirname(page), path) : page };
  });
}

it.each(pages)("finds what each link of %s leads to", (page) => {
  const broken = linksOf(page).filter(
    ({ target, anchor }) =>
      !existsSync(join(projectRoot, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken.map(({ link }) => link)).toEqual([]);
});

it("leads from the README to every guide and reference page", () => {
  const linked = linksOf("README.md").map(({ target }) => target);
  const manual = ["docs/guides", "docs/reference"].flatMap(below);
  expect(manual.filter((page) => !linked.includes(page))).toEqual([]);
});
