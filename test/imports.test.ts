import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import { projectRoot } from "./support/cli.js";

it("has no circle of imports in src, counting types and import()", () => {
  const root = join(projectRoot, "src");
  const files = readdirSync(root, { recursive: true }).filter((path) => /\.tsx?$/.test(path));
  const importsOf = (file) =>
    ts
      .preProcessFile(readFileSync(join(root, file), "utf8"))
      .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
      .map(({ fileName }) =>
        relative(root, join(root, dirname(file), fileName.replace(/\.js$/, ".ts"))),
      )
      .flatMap((path) => [path, `${path}x`])
      .filter((path) => files.includes(path));
  const [circles, finished] = [[], new Set()];
  function visit(file, path) {
    if (path.includes(file))
      return circles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    if (finished.has(file)) return;
    for (const next of importsOf(file)) visit(next, [...path, file]);
    finished.add(file);
  }
  for (const file of files) visit(file, []);
  expect(finished.size).toBeGreaterThan(100);
  expect(circles).toEqual([]);
});
