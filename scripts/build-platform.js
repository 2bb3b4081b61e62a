// Builds the modules that stand in for Node's in the sandbox, each as one CommonJS text.
import { build } from "esbuild";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const FOLDER = "src/sandbox/guest/platform/modules";

/** Libraries share the platform's own modules, so that a load has one Buffer and one process. */
const sharedModules = {
  name: "shared modules",
  setup({ onResolve }) {
    onResolve({ filter: /^(buffer|events|process|stream|string_decoder)\/?$/ }, ({ path }) => ({
      path: `node:${path.replace("/", "")}`,
      external: true,
    }));
    onResolve({ filter: /^abort-controller$/ }, () => ({
      path: "node:internal/events",
      external: true,
    }));
  },
};

const inject = ["src/sandbox/guest/platform/library-global.ts"];
const SPECIAL = {
  // Its only use of the console is a warning of many listeners, which is no part of the output.
  "events.ts": { define: { console: "undefined" } },
  "internal-inspect.ts": { inject, keepNames: false },
  // The library tries these to see whether it is needed, and they are what it is here to provide.
  "internal-url.ts": { inject, define: { URL: "undefined", URLSearchParams: "undefined" } },
};

function bundle(files, options) {
  return build({
    entryPoints: files.map((file) => ({
      in: join(FOLDER, file),
      out: `platform-${basename(file, ".ts")}`,
    })),
    outdir: "dist/assets",
    bundle: true,
    format: "cjs",
    external: ["node:*", "gradebox:runtime"],
    plugins: [sharedModules],
    footer: { js: "module.exports = module.exports.default;" },
    target: "es2023",
    // Names stay, as students see them in what they print.
    keepNames: true,
    minifyWhitespace: true,
    legalComments: "none",
    metafile: true,
    ...options,
  });
}

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  if (!file) throw new Error(`${name} is bundled, and has no licence file to ship with it.`);
  return `${name} ${version}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}

export async function buildPlatform() {
  const ordinary = readdirSync(FOLDER).filter((file) => !(file in SPECIAL));
  const results = await Promise.all([
    bundle(ordinary),
    ...Object.entries(SPECIAL).map(([file, options]) => bundle([file], options)),
  ]);
  writeLicences(results, "dist/assets/platform-licences.txt");
}

/** Those of the libraries that went into these builds. */
export function writeLicences(results, file) {
  const libraries = results
    .flatMap(({ metafile }) => Object.keys(metafile.inputs))
    .flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const licences = [...new Set(libraries)].sort().map(licenceOf);
  writeFileSync(file, licences.join(`\n${"-".repeat(80)}\n\n`));
}
