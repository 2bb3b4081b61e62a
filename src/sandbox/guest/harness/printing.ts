// How `console` meets the spies of a test.
import { withOriginals } from "./guarded.js";
import { sandbox, setup, type Fields } from "./session.js";

const STREAMS = new Map([
  ...["log", "info", "debug"].map((name) => [name, "stdout"] as const),
  ...["warn", "error"].map((name) => [name, "stderr"] as const),
]);

let loadedProcess: Fields | undefined;

export function noteProcess(exports: Fields): void {
  loadedProcess = exports;
}

/** jest and vitest have a console of their own. Node's writes to a stream that a test may watch. */
function watchedStream(method: string): Fields | undefined {
  const name = STREAMS.get(method);
  if (!name || setup.runner === "jest" || setup.runner === "vitest") return undefined;
  const stream = loadedProcess?.[name] as Fields | undefined;
  return stream && stream.write !== Object.getPrototypeOf(stream).write ? stream : undefined;
}

/** A stray print must not fail a test which checks that, say, `map` is never called. */
export function adaptConsole(console: Fields): void {
  for (const [name, method] of Object.entries(console)) {
    if (typeof method !== "function") continue;
    const print = (values: unknown[]): unknown => {
      const stream = watchedStream(name);
      if (!stream) return method(...values);
      const { format }: Fields = sandbox.registry.load("platform:util");
      stream.write(`${format(...values)}\n`);
      return undefined;
    };
    console[name] = { [name]: (...values: unknown[]) => withOriginals(() => print(values)) }[name];
    sandbox.notePrinter(console[name], () => !watchedStream(name));
  }
}
