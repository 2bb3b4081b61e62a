// Stands between a module's text and its run, under Node's loader, jest's and vitest's.
import Module, { createRequire } from "node:module";
import { dirname } from "node:path";
import v8 from "node:v8";
import vm from "node:vm";
import { cachedPath, cachedScript } from "./code-cache.js";
import { apply, wrap, type AnyFunction, type Fields } from "./session.js";

export interface ModuleRun {
  file: string;
  /** What the module's code is given, such as `require`. A listener may change these. */
  args: unknown[];
  exports(): unknown;
  context?: vm.Context;
}

type Around = (module: ModuleRun, run: () => unknown) => unknown;
let around: Around = (_, run) => run();

/** The listener that is added last is outermost. */
export function aroundModules(outer: Around): void {
  const inner = around;
  around = (module, run) => outer(module, () => inner(module, run));
}

/** Calls `use` with the exports of the runner's own file, once that has loaded. */
export function whenLoaded(path: RegExp, use: (exports: Fields, file: string) => void): void {
  aroundModules(({ file, exports, context }, run) => {
    const result = run();
    if (!context && path.test(file.replaceAll("\\", "/"))) use(exports() as Fields, file);
    return result;
  });
}

function watched(body: AnyFunction, file: string, context?: vm.Context): AnyFunction {
  return function (...args) {
    return around({ file, args, context, exports: () => args[0]?.exports }, () =>
      apply(body, this, args),
    );
  };
}

function cachedFunction(
  source: string,
  parameters: string[],
  filename: string,
  context?: vm.Context,
): AnyFunction | undefined {
  const script = cachedScript(`(function (${parameters.join()}) {\n${source}\n})`, {
    filename,
    lineOffset: -1,
  });
  return context ? script?.runInContext(context) : script?.runInThisContext();
}

function compileForNode(module: Fields, source: string, file: string): (() => unknown) | undefined {
  const body = cachedFunction(
    source,
    ["exports", "require", "module", "__filename", "__dirname"],
    file,
  );
  if (!body) return undefined;
  const require = Object.assign((id: string) => module.require(id), createRequire(file));
  return () => body.call(module.exports, module.exports, require, module, file, dirname(file));
}

/** V8 would spend a fifth of a short run on optimising code that is about to end. Hot loops still are. */
function optimiseLater(): void {
  const isOld = Number.parseInt(process.versions.v8) < 12;
  v8.setFlagsFromString(
    isOld
      ? "--interrupt-budget=2000000"
      : "--invocation-count-for-maglev=10000 --invocation-count-for-turbofan=60000",
  );
}

export function watchLoading(): void {
  optimiseLater();
  wrap(Module, "_resolveFilename", (resolve, [request, parent, , options]) =>
    options || !parent?.path ? resolve() : cachedPath(parent.path, String(request), resolve),
  );
  wrap(Module.prototype, "_compile", (compile, args, module) => {
    const [source, file, format] = args as unknown as [string, string, string?];
    const isScript = (format ?? "commonjs") === "commonjs" && module.id !== ".";
    const run = isScript && compileForNode(module, source, file);
    return around({ file, args: [], exports: () => module.exports }, run || compile);
  });
}

/** Up to version 29, jest runs a script that gives an object with the module's function in it. */
export function watchJestLoading(): void {
  const WRAPPER = "Object.<anonymous>";
  vm.Script = new Proxy(vm.Script, {
    construct(Script, [source, options], type): object {
      if (!String(source).startsWith(`({"${WRAPPER}"`))
        return Reflect.construct(Script, [source, options], type);
      const { filename } = options as { filename: string };
      const script = cachedScript(source, options) ?? new Script(source, options);
      wrap(script, "runInContext", (run, [context]) => ({
        [WRAPPER]: watched((run() as Fields)[WRAPPER], filename, context),
      }));
      return script;
    },
  });
  wrap(vm, "compileFunction", (compile, args) => {
    const [source, parameters, options] = args as unknown as [string, string[], Fields?];
    const { filename, parsingContext } = options ?? {};
    if (!filename || !parsingContext) return compile();
    const body = cachedFunction(source, parameters, filename, parsingContext);
    return watched(body ?? (compile() as AnyFunction), filename, parsingContext);
  });
}

export function watchVitestLoading(): void {
  wrap(vm, "runInThisContext", (run, [, options]) => {
    const body = run();
    return typeof body === "function" && options?.filename
      ? watched(body as AnyFunction, options.filename)
      : body;
  });
}
