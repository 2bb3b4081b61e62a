// Builds dist/. --types adds the declarations, which take several seconds, and --bench the benchmarks.
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildHarness } from "./build-harness.js";
import { buildPlatform, writeLicences } from "./build-platform.js";
import { gradingId } from "./grading-id.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const sourceFiles = readdirSync("src", { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name).replaceAll("\\", "/"))
  .sort();

const forNode = {
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
};
const workers = {
  worker: "src/grading/workers/worker.ts",
  watchdog: "src/sandbox/host/watchdog.ts",
  checker: "src/source/analysis/checker-main.ts",
  "checker-thread": "src/source/analysis/thread.ts",
};

// Every command loads these, and finding their 300 files took a quarter of a small command's time.
const SMALL_LIBRARIES =
  /^(commander|csv-parse|csv-stringify|diff|eslint-scope|iconv-lite|jschardet|picomatch|string-width|yaml|yauzl|zod)$/;
const withSmallLibraries = {
  packages: "bundle",
  external: Object.entries(manifest)
    .flatMap(([key, packages]) => (/dependencies$/i.test(key) ? Object.keys(packages) : []))
    .filter((name) => !SMALL_LIBRARIES.test(name)),
  // Some of them are CommonJS, and require Node's modules.
  banner: {
    js: 'import { createRequire as $createRequire } from "node:module"; const require = $createRequire(import.meta.url);',
  },
  metafile: true,
};

// A kit uses 100 KB of these packages' 11 MB, so it carries that much and installs none of them.
const bundlePageLibraries = {
  name: "bundle-page-libraries",
  setup(builder) {
    builder.onResolve(
      { filter: /^(preact|preact-render-to-string|highlight\.js)(\/|$)/ },
      ({ path }) => ({
        path: fileURLToPath(import.meta.resolve(path)),
      }),
    );
  },
};

const leaveOutWorkbooks = {
  name: "leave-out-workbooks",
  setup(builder) {
    builder.onResolve({ filter: /^\.\/workbook\.js$/ }, ({ resolveDir }) => ({
      path: join(resolveDir, "no-workbooks.ts"),
    }));
  },
};

function node(script, ...args) {
  execFileSync(process.execPath, [script, ...args], { stdio: "inherit" });
}

for (const name of existsSync("dist") ? readdirSync("dist") : []) {
  if (name !== "types") rmSync(join("dist", name), { recursive: true });
}

const [main, kit, , pages] = await Promise.all([
  build({
    ...forNode,
    entryPoints: {
      cli: "src/cli/main.ts",
      index: "src/index.ts",
      "site-pack": "src/site/pack-process.ts",
      "site-update": "src/site/folder/update-thread.ts",
      "site-ratings": "src/site/ladder/rating-thread.ts",
      "pack-built-ins": "scripts/pack-built-ins.ts",
      ...workers,
    },
    outdir: "dist",
    ...withSmallLibraries,
  }),
  // The runtime that kits and hosted graders carry: the engine without the instructor's commands.
  build({
    ...forNode,
    entryPoints: {
      cli: "src/cli/student.ts",
      index: "src/cli/commands/kit.ts",
      hosted: "src/publishing/hosted/hosted-main.ts",
      "hosted-setup": "src/publishing/hosted/setup-main.ts",
      ...workers,
    },
    outdir: "dist/kit",
    // Only an instructor's packing makes mutants, with a large parser.
    external: ["*/mutants/mutants.js"],
    plugins: [bundlePageLibraries, leaveOutWorkbooks],
    metafile: true,
  }),
  build({
    ...forNode,
    entryPoints: { "kit-start": "src/publishing/kit/start-main.ts" },
    outdir: "dist",
  }),
  build({
    entryPoints: sourceFiles
      .filter((path) => /\.(browser\.tsx?|css)$/.test(path))
      .map((path) => ({ in: path, out: basename(path).split(".")[0] })),
    outdir: "dist/assets",
    bundle: true,
    minify: true,
    target: "es2022",
    metafile: true,
  }),
  build({
    entryPoints: { guest: "src/sandbox/guest/runtime.ts" },
    outdir: "dist/assets",
    bundle: true,
    globalName: "runtime",
    target: "es2023",
  }),
  // Node loads the first script into each process of a project's own test runner. The second runs
  // the project's own TypeScript and ESLint.
  build({
    entryPoints: {
      jailed: "src/checks/suites/node/jailed/main.ts",
      "project-tools": "src/source/analysis/jailed/main.ts",
    },
    outdir: "dist/assets/jailed",
    outExtension: { ".js": ".cjs" },
    bundle: true,
    platform: "node",
    target: "node20",
    minifyWhitespace: true,
  }),
  buildPlatform(),
  buildHarness(),
]);

const kitImports = Object.values(kit.metafile.outputs).flatMap(({ imports }) => imports);
const kitDependencies = Object.entries(manifest.dependencies).filter(([name]) =>
  kitImports.some(({ path }) => path === name || path.startsWith(`${name}/`)),
);
writeFileSync("dist/kit/dependencies.json", JSON.stringify(Object.fromEntries(kitDependencies)));

writeLicences([kit, pages], "dist/assets/page-licences.txt");
// This names the libraries' versions, which thereby count towards the id.
writeLicences([main], "dist/assets/library-licences.txt");

// Of the pages' scripts and styles, a kit carries only those that its own code names.
const kitCode = Object.keys(kit.metafile.outputs).map((path) => readFileSync(path, "utf8"));
const leftOut = Object.keys(pages.metafile.outputs)
  .map((path) => basename(path))
  .filter((name) => !kitCode.some((code) => code.includes(`"${name}"`)));
writeFileSync("dist/kit/left-out.json", JSON.stringify([...leftOut, "library-licences.txt"]));

// Every asset must be in place by here, as all but the pages' own count towards the id.
const pageAssets = [...Object.keys(pages.metafile.outputs), "dist/assets/page-licences.txt"];
const id = await gradingId({ root: ".", workers: Object.values(workers), pageAssets });
writeFileSync("dist/build-id", JSON.stringify(id));
chmodSync("dist/cli.js", 0o755);

node("dist/pack-built-ins.js");
rmSync("dist/pack-built-ins.js");

if (process.argv.includes("--bench")) {
  await build({ ...forNode, entryPoints: ["bench/main.ts"], outdir: "dist/bench" });
}

if (process.argv.includes("--types")) {
  rmSync("dist/types", { recursive: true, force: true });
  node(createRequire(import.meta.url).resolve("typescript/bin/tsc"), "-p", "tsconfig.types.json");
}
