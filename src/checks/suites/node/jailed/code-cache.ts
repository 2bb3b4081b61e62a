// Keeps the code that V8 has compiled for packages, and where their imports lead.
// Finding and compiling those files is most of a runner's start.
// Each process of the solution's run writes one file of code, and an index of it.
import * as fs from "node:fs";
import { join } from "node:path";
import vm from "node:vm";
import { cache, ownerOf, plan, readFileSync, writeFileSync } from "./session.js";

/** Gives the path to which an import leads, or the place of a file's code. */
type Index = Record<string, string | [start: number, length: number]>;

const { Script } = vm;
const { openSync, readSync } = fs;
const unkept = new Map<string, vm.Script>();
const folder = plan.codeCache ?? join(cache, "code");
let packs: { index: Index; file: number }[] | undefined;

let unkeptPaths: Index = {};

function packWith(name: string): { index: Index; file: number } | undefined {
  packs ??= (fs.existsSync(folder) ? fs.readdirSync(folder) : [])
    .filter((each) => each.endsWith(".json"))
    .map((each) => ({
      index: JSON.parse(readFileSync(join(folder, each), "utf8")) as Index,
      file: openSync(join(folder, each.replace(/json$/, "code")), "r"),
    }));
  for (const pack of packs) if (pack.index[name]) return pack;
  return undefined;
}

function keptCode(name: string): Buffer | undefined {
  const pack = packWith(name);
  if (!pack) return undefined;
  const [position, length] = pack.index[name] as [number, number];
  const code = Buffer.allocUnsafeSlow(length);
  readSync(pack.file, code, { position });
  return code;
}

/** Students can read the cache, so it holds nothing about any other file. */
function isInstalled(path: unknown): boolean {
  return (
    typeof path === "string" &&
    /[\\/]node_modules[\\/](?!\.(cache|vite))/.test(path) &&
    ownerOf(path) === "other"
  );
}

/** Code that V8 has restored cannot call `import()`. A comment may hold that word as a type. */
function mayBeKept(text: string, file: string): boolean {
  return (
    isInstalled(file) &&
    !/\bimport\s*\(/.test(text.replace(/^[ \t]*(\/\*\*.*\*\/$|\* .*|\/\/.*)/gm, ""))
  );
}

/** Where the import `question` leads from the folder `from`. */
export function cachedPath(from: string, question: string, resolve: () => unknown): unknown {
  const name = `${from} ${question}`;
  const kept = packWith(name)?.index[name];
  if (kept) return kept;
  const path = resolve();
  if (plan.isSurvey && isInstalled(from) && isInstalled(path)) unkeptPaths[name] = path as string;
  return path;
}

/** Gives nothing for a file that is not cached. V8 refuses another version's code, and compiles anew. */
export function cachedScript(
  text: string,
  options: vm.ScriptOptions & { filename: string },
): vm.Script | undefined {
  const name = `${text.length} ${options.filename}`;
  const cachedData = keptCode(name);
  if (!cachedData && !(plan.isSurvey && mayBeKept(text, options.filename))) return undefined;
  try {
    const script = new Script(text, { ...options, cachedData });
    if (!cachedData && !unkept.has(name)) unkept.set(name, script);
    return script;
  } catch {
    // The usual loader knows what to do with an ES module, and how to word a syntax error.
    return undefined;
  }
}

/** This is called late, when V8 has also compiled the functions that the tests have used. */
export function keepCode(): void {
  if (unkept.size === 0) return;
  const index = unkeptPaths;
  unkeptPaths = {};
  let size = 0;
  const codes = [...unkept].map(([name, script]) => {
    const code = script.createCachedData();
    index[name] = [size, code.length];
    size += code.length;
    return code;
  });
  unkept.clear();
  const path = join(folder, `${process.hrtime.bigint()}`);
  fs.mkdirSync(folder, { recursive: true });
  writeFileSync(`${path}.code`, Buffer.concat(codes));
  writeFileSync(`${path}.draft`, JSON.stringify(index));
  fs.renameSync(`${path}.draft`, `${path}.json`);
}
