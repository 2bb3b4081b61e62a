// A student's file and all that it imports, as JavaScript files in one folder that Node can run.
import { isBuiltin } from "node:module";
import { basename, dirname, parse, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { findManifest } from "../../../base/installation.js";
import type { TypeScriptOptions } from "../../../base/sources.js";
import { adviseOnSyntax } from "../../../source/advice/loading.js";
import { didYouMean, nearest } from "../../../source/advice/spelling.js";
import { guessTypeScript, USUAL_TYPESCRIPT } from "../../../source/bundle/compile.js";
import {
  compileForNode,
  type NodeModule,
  type ImportSite,
} from "../../../source/bundle/for-node.js";
import { packageName } from "../../../source/bundle/specifiers.js";
import type { Locator, SourceFile } from "./locate.js";

export const LAUNCHER = "main.mjs";

/** A fault in the student's code that is found before it runs. */
export class SourceError extends Error {
  constructor({ path, text }: SourceFile, line: number, reason: string, hint?: string) {
    const source = text.split(/\r?\n/)[line - 1]?.trim().slice(0, 200);
    const lines = [
      `${relative(".", path)}:${line}: ${reason}`,
      source && `  | ${source}`,
      hint && `Hint: ${hint}`,
    ];
    super(lines.filter(Boolean).join("\n"));
  }
}

export interface Program {
  /** Text by name. */
  files: Record<string, string>;
  /** The package.json of each package that it imports, by name. */
  packages: Map<string, string>;
  onlyDeclares: boolean;
}

interface Unit extends SourceFile, NodeModule {
  name: string;
}

export async function buildProgram(
  entry: SourceFile,
  locator: Locator,
  typescript?: TypeScriptOptions,
): Promise<Program> {
  const units = new Map<string, Unit>();
  const program: Program = { files: {}, packages: new Map(), onlyDeclares: false };

  async function unitOf(file: SourceFile): Promise<Unit> {
    if (units.has(file.path)) return units.get(file.path)!;
    const options = { isEntry: file === entry, typescript: typescript ?? USUAL_TYPESCRIPT };
    const compiled = await compileForNode(file.path, file.text, options);
    if ("error" in compiled) {
      const { error, line } = compiled;
      throw new SourceError(file, line, error, adviseOnSyntax(error, file.text, line));
    }
    const stem = parse(file.path).name.replace(/\W/g, "_");
    const name = `${units.size}-${stem}.${compiled.isModule ? "mjs" : "cjs"}`;
    return units.set(file.path, { ...file, ...compiled, name }).get(file.path)!;
  }

  /** What the compiled file must ask for in the place of `request`. */
  async function follow(request: ImportSite, from: Unit): Promise<string> {
    const { specifier } = request;
    const missing = (reason: string): string => {
      if (!request.isCertain) return specifier;
      throw faultAt(from, request.start, `Cannot import "${specifier}": ${reason}`);
    };
    if (isBuiltin(specifier)) return specifier;
    const path = locator.pathOf(specifier, from.path);
    if (path === undefined) {
      const manifest = findManifest(packageName(specifier), from.path);
      if (!manifest)
        return missing('no such package is installed. A file of your own is imported as "./name".');
      program.packages.set(packageName(specifier), manifest);
      return specifier;
    }
    const file = await locator.find(path);
    if (!file) return missing(`there is no such file in ${dirname(path)}.`);
    if (request.takesJson && /\.json$/i.test(file.path))
      return from.javascript.endsWith("require(", request.start)
        ? file.path
        : pathToFileURL(file.path).href;
    const target = await unitOf(file);
    requireExports(request, from, target);
    return `./${target.name}`;
  }

  const main = await unitOf(entry);
  // The loop also visits the files that are added on the way.
  for (const unit of units.values()) {
    let [code, done] = ["", 0];
    for (const request of unit.requests) {
      code += unit.javascript.slice(done, request.start);
      code += JSON.stringify(await follow(request, unit));
      done = request.end;
    }
    const map = `data:application/json;base64,${Buffer.from(unit.map).toString("base64")}`;
    program.files[unit.name] = `${code}${unit.javascript.slice(done)}//# sourceMappingURL=${map}\n`;
  }
  const guessed = guessTypeScript([...units.values()].map(({ text }) => text));
  if (!typescript && guessed.experimentalDecorators) return buildProgram(entry, locator, guessed);
  program.files[LAUNCHER] = launcherOf(main);
  return { ...program, onlyDeclares: main.onlyDeclares };
}

/** Node would name the compiled file in its own message. */
function requireExports({ names }: ImportSite, from: Unit, { path, exportNames }: Unit): void {
  const absent = exportNames && names.find(({ name }) => !exportNames.includes(name));
  if (!absent) return;
  const lack =
    absent.name === "default" ? "has no default export" : `does not export ${absent.name}`;
  const near = nearest(absent.name, exportNames);
  const others = exportNames.length > 0 ? `It exports: ${exportNames.join(", ")}` : "Add `export`.";
  const has = near ? didYouMean(near) : others;
  throw faultAt(from, absent.start, `${basename(path)} ${lack}. ${has}`);
}

function faultAt(unit: Unit, offset: number, reason: string): SourceError {
  const before = unit.javascript.slice(0, offset).split("\n");
  const place = { line: before.length, column: before.at(-1)!.length };
  return new SourceError(
    unit,
    originalPositionFor(new TraceMap(unit.map), place).line ?? 1,
    reason,
  );
}

function launcherOf({ path, name }: Unit): string {
  return `import { createRequire } from "node:module";
globalThis.require = createRequire(import.meta.url);
process.argv[1] = ${JSON.stringify(path)};
await import("./${name}");
`;
}
