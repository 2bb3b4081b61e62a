import { transform, type Loader, type Message, type TransformOptions } from "esbuild";
import { posix } from "node:path";
import type { CompilerBudget } from "./compiler-budget.js";
import { link, type Linked, type LinkOptions } from "./link.js";
import type { Origin } from "./modules.js";
import { locateOffset } from "./places.js";

interface CompileError {
  error: string;
  line?: number;
}

type Stripped = Pick<Origin, "javascript" | "map">;
export type Compiled = (Stripped & { linked: Linked }) | CompileError;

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
// Lets a field's first value use a constructor's `private` parameter, as students expect.
const TYPESCRIPT = { useDefineForClassFields: false };
const EXPERIMENTAL_DECORATOR =
  /,\s*\w+\??\s*:\s*(Typed)?PropertyDescriptor\b|\b(Method|Property|Parameter)Decorator\b/;

const cache = new Map<string, Compiled>();
let cachedCharacters = 0;

export function linkOptionsFor(path: string, source: string): LinkOptions {
  return { source, watchLoops: true, isModule: /\.m[jt]s$/i.test(path) };
}

/** No tsconfig is read, so the types of a project's decorators tell which of the two kinds they are. */
export function hasExperimentalDecorators(texts: string[]): boolean {
  return (
    texts.some((text) => EXPERIMENTAL_DECORATOR.test(text)) &&
    !texts.some((text) => text.includes("DecoratorContext"))
  );
}

/** Strips a file's types, and makes a function of it. */
export async function compile(
  path: string,
  text: string,
  budget: CompilerBudget,
  experimentalDecorators = false,
): Promise<Compiled> {
  const key = `${posix.extname(path)} ${experimentalDecorators} ${text}`;
  const known = cache.get(key);
  if (known) return known;
  const stripped = await budget.run(() => stripTypes(path, text, experimentalDecorators));
  // Not kept, since other files may have spent the budget.
  if (!stripped) return TOO_INTRICATE;
  const compiled =
    "error" in stripped ? stripped : budget.charge(() => linked(path, text, stripped));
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
  experimentalDecorators = false,
): Promise<Stripped | CompileError> {
  if (/\.json$/i.test(path)) return stripAs("json", text);
  if (!/js$/i.test(path)) return stripAs("ts", text, experimentalDecorators);
  const asJavaScript = await stripAs("js", text);
  if (!("error" in asJavaScript)) return asJavaScript;
  // Types are never graded, not even in a file whose name allows none.
  const asTypeScript = await stripAs("ts", text);
  return "error" in asTypeScript ? asJavaScript : asTypeScript;
}

async function stripAs(
  loader: Loader,
  text: string,
  experimentalDecorators = false,
): Promise<Stripped | CompileError> {
  try {
    const { code, map } = await transform(text, {
      ...OPTIONS,
      ...(loader === "ts" && {
        tsconfigRaw: { compilerOptions: { ...TYPESCRIPT, experimentalDecorators } },
      }),
      loader,
    });
    return code.length > MAX_CODE_LENGTH ? TOO_INTRICATE : { javascript: code, map };
  } catch (error) {
    const first = (error as { errors?: Message[] }).errors?.[0];
    if (!first) throw error;
    return { error: first.text.slice(0, MAX_ERROR_LENGTH), line: first.location?.line };
  }
}

/** The same with further options for linking. Nothing is kept of it. */
export async function compileAdapted(
  path: string,
  text: string,
  budget: CompilerBudget,
  adapt: LinkOptions["adapt"],
): Promise<Compiled> {
  const stripped = (await budget.run(() => stripTypes(path, text))) ?? TOO_INTRICATE;
  return "error" in stripped ? stripped : budget.charge(() => linked(path, text, stripped, adapt));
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
