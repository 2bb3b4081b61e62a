// Tells builds apart by what can change a result, so that a new style sheet regrades nobody.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, resolve } from "node:path";

/** All that these import counts too. The workers' entry points are added to them. */
const GRADING_FOLDERS = ["src/grading", "src/intake"];
/** The queue only carries jobs, and its libraries are optional. */
const QUEUE = "src/grading/queue/";

function filesUnder(root, folder) {
  return readdirSync(join(root, folder), { recursive: true })
    .map((path) => `${folder}/${path.replaceAll("\\", "/")}`)
    .filter((path) => statSync(join(root, path)).isFile())
    .sort();
}

/**
 * A digest of the grading code and of the assets other than `pageAssets`, and the names of the
 * packages that this code imports. Their versions are only known where Gradebox is installed.
 */
export async function gradingId({ root, workers, pageAssets }) {
  const sources = GRADING_FOLDERS.flatMap((folder) => filesUnder(root, folder));
  const entries = [...workers, ...sources.filter((path) => !path.startsWith(QUEUE))];
  const { outputFiles, metafile } = await build({
    stdin: {
      contents: entries.map((path, index) => `export * as m${index} from "./${path}";`).join("\n"),
      resolveDir: resolve(root),
    },
    absWorkingDir: resolve(root),
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    // So that comments and layout do not count.
    minifyWhitespace: true,
    write: false,
    metafile: true,
  });
  const hash = createHash("sha256").update(outputFiles[0].contents);
  for (const path of filesUnder(root, "dist/assets")) {
    if (!pageAssets.includes(path)) hash.update(path).update(readFileSync(join(root, path)));
  }
  const packages = Object.values(metafile.outputs)
    .flatMap(({ imports }) => imports.map(({ path }) => path))
    .filter((path) => !isBuiltin(path))
    .map((path) => /^(@[^/]+\/)?[^/]+/.exec(path)[0]);
  return { code: hash.digest("hex").slice(0, 16), packages: [...new Set(packages)].sort() };
}
