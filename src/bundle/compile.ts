import { stop, transform, type Message, type TransformOptions } from "esbuild";

export interface CompileError {
  text: string;
  line?: number;
}

export type Compiled = { code: string; map: string } | { error: CompileError };

/** A source file compiles in milliseconds, unless it was written to stall the compiler. */
const COMPILE_TIMEOUT_MS = 5_000;
/** Constant folding can blow a few lines up into far more than any source file. */
const MAX_CODE_LENGTH = 4_000_000;
const TOO_INTRICATE = { error: { text: "it is too intricate for the compiler" } };
const CACHED_CHARACTERS = 4_000_000;

// `transform` sees one text and cannot open a file, so no import or tsconfig can reach the disk.
const OPTIONS: TransformOptions = {
  format: "cjs",
  target: "es2023",
  sourcemap: "external",
  sourcesContent: false,
  logLevel: "silent",
  logLimit: 1,
  supported: { "dynamic-import": false },
  // Lets a field's first value use a constructor's `private` parameter, as students expect.
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
};

const cache = new Map<string, Compiled>();
let cachedCharacters = 0;

/** Strips types and turns imports into `require` calls. JavaScript is read as TypeScript too. */
export async function compile(path: string, text: string): Promise<Compiled> {
  const loader = /\.json$/i.test(path) ? "json" : "ts";
  const key = loader + text;
  const known = cache.get(key);
  if (known) return known;
  // The second try is for a compiler that was slowed or killed by something else.
  const compiled = (await attempt(text, loader)) ?? (await attempt(text, loader));
  if (!compiled || ("code" in compiled && compiled.code.length > MAX_CODE_LENGTH))
    return TOO_INTRICATE;
  if ((cachedCharacters += key.length) > CACHED_CHARACTERS) {
    cache.clear();
    cachedCharacters = key.length;
  }
  cache.set(key, compiled);
  return compiled;
}

async function attempt(text: string, loader: "ts" | "json"): Promise<Compiled | null> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<null>((resolve) => {
    timer = setTimeout(() => void stop().then(() => resolve(null)), COMPILE_TIMEOUT_MS);
  });
  try {
    const result = await Promise.race([transform(text, { ...OPTIONS, loader }), timeout]);
    return result && { code: result.code, map: result.map };
  } catch (error) {
    const first = (error as { errors?: Message[] }).errors?.[0];
    if (first) return { error: { text: first.text.slice(0, 300), line: first.location?.line } };
    await stop();
    return null;
  } finally {
    clearTimeout(timer);
  }
}
