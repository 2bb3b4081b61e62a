// Builds dist/: the command line, the library, and the scripts that run in pages and isolates.
import { build } from "esbuild";
import { readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";

const sourceFiles = readdirSync("src", { recursive: true }).map((path) => join("src", path));

rmSync("dist", { recursive: true, force: true });

await build({
  entryPoints: { cli: "src/cli/main.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
});

await build({
  entryPoints: sourceFiles
    .filter((path) => /\.(browser\.ts|css)$/.test(path))
    .map((path) => ({ in: path, out: basename(path).split(".")[0] })),
  outdir: "dist/assets",
  bundle: true,
  minify: true,
  target: "es2022",
});
