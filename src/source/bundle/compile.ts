import { transform, type Loader, type TransformOptions } from "esbuild";
import { posix } from "node:path";
import { isJsonFile } from "../../base/module-paths.js";
import type { TypeScriptOptions } from "../../base/sources.js";
import type { CompilerBudget } from "./compiler-budget.js";
import { firstError } from "./esbuild-error.js";
import { link, type Linked, type LinkOptions } from "./link.js";
import type { CompiledFrom } from "./modules.js";
import { locateOffset } from "./places.js";

interface CompileError {
  error: string;
  line?: number;
}

type Stripped = Pick<CompiledFrom, "javascript" | "map">;
export type Compiled = (Stripped & { linked: Linked }) | CompileError;

export type CompileOptions = Pick<LinkOptions, "adapt"> & { typescript?: TypeScriptOptions };

/** Constant folding can blow a few lines up into far more than any source file. */
const MAX_CODE_LENGTH = 1_000_000;
const TOO_INTRICATE = { error: "it is too intricate for the compiler" };
const MAX_ERROR_LENGTH = 300;
const CACHED_CHARACTERS = 2_000_000;

// `transform` sees one text and cannot open a file, so no import or tsconfig can reach the disk.
const OPTIONS: TransformOptions = {
  target: "es2023",
  sourcemap: "external",
  sourcesContent: false,
  logLevel: "silent",
  logLimit: 1,
};
/** Without a tsconfig, a field's first value may use a constructor's `private` parameter, as students expect. */
export const USUAL_TYPESCRIPT: TypeScriptOptions = {
  useDefineForClassFields: false,
  experimentalDecorators: false,
};
const EXPERIMENTAL_DECORATOR =
  /,\s*\w+\??\s*:\s*(Typed)?PropertyDescriptor\b|\b(Method|Property|Parameter)Decorator\b/;

const cache = new Map<string, Compiled>();
let cachedCharacters = 0;

export function linkOptionsFor(path: string, source: string): LinkOptions {
  return { source, watchLoops: true, isModule: /\.m[jt]s$/i.test(path) };
}

/** Without a tsconfig, the types of a project's decorators tell which of the two kinds they are. */
export function guessTypeScript(texts: string[]): TypeScriptOptions {
  const experimentalDecorators =
    texts.some((text) => EXPERIMENTAL_DECORATOR.test(text)) &&
    !texts.some((text) => text.includes("DecoratorContext"));
  return { ...USUAL_TYPESCRIPT, experimentalDecorators };
}

/** Strips a file's types, and makes a function of it. The result is cached, unless it is adapted. */
export async function compile(
  path: string,
  text: string,
  budget: CompilerBudget,
  { typescript = USUAL_TYPESCRIPT, adapt }: CompileOptions = {},
): Promise<Compiled> {
  const key = `${posix.extname(path)} ${JSON.stringify(typescript)} ${text}`;
  const known = !adapt && cache.get(key);
  if (known) return known;
  const stripped = await budget.run(() => stripTypes(path, text, typescript));
  // This is not cached, since other files may have spent the budget.
  if (!stripped) return TOO_INTRICATE;
  const compiled =
    "error" in stripped ? stripped : budget.charge(() => linked(path, text, stripped, adapt));
  if (adapt) return compiled;
  if ((cachedCharacters += key.length) > CACHED_CHARACTERS) {
    cache.clear();
    cachedCharacters = key.length;
  }
  cache.set(key, compiled);
  return compiled;
}

async function stripTypes(
  path: string,
  text: string,
  typescript: TypeScriptOptions,
): Promise<Stripped | CompileError> {
  if (isJsonFile(path)) return stripAs("json", text);
  if (!/js$/i.test(path)) return stripAs("ts", text, typescript);
  const asJavaScript = await stripAs("js", text);
  if (!("error" in asJavaScript)) return asJavaScript;
  // Types are never graded, not even in a file whose name allows none.
  const asTypeScript = await stripAs("ts", text);
  return "error" in asTypeScript ? asJavaScript : asTypeScript;
}

async function stripAs(
  loader: Loader,
  text: string,
  compilerOptions = USUAL_TYPESCRIPT,
): Promise<Stripped | CompileError> {
  try {
    const { code, map } = await transform(text, {
      ...OPTIONS,
      ...(loader === "ts" && { tsconfigRaw: { compilerOptions } }),
      loader,
    });
    return code.length > MAX_CODE_LENGTH ? TOO_INTRICATE : { javascript: code, map };
  } catch (error) {
    const first = firstError(error);
    return { error: first.text.slice(0, MAX_ERROR_LENGTH), line: first.location?.line };
  }
}

function linked(
  path: string,
  text: string,
  stripped: Stripped,
  adapt?: LinkOptions["adapt"],
): Compiled {
  try {
    return {
      ...stripped,
      linked: link(stripped.javascript, { ...linkOptionsFor(path, text), adapt }),
    };
  } catch (error) {
    if (error instanceof RangeError) return TOO_INTRICATE;
    if (!(error instanceof SyntaxError)) throw error;
    // esbuild leaves a few errors, such as a bad regular expression, to whatever reads its output.
    const { message, pos } = error as SyntaxError & { pos: number };
    if (message.startsWith("Not enough stack space")) return TOO_INTRICATE;
    const line = locateOffset({ path, text, ...stripped }, pos)?.line;
    return { error: message.replace(/ \(\d+:\d+\)$/, "").slice(0, MAX_ERROR_LENGTH), line };
  }
}
