// What each runner's script calls as its tests go by.
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { capped, comparedSides, MOST_TEXT } from "../../../../sandbox/guest/harness/compared.js";
import * as format from "../../../../sandbox/guest/harness/libraries/format.js";
import type { Problem } from "../../../../sandbox/guest/harness/protocol.js";
import { PRINT_LIMIT } from "../../../../sandbox/host/limits.js";
import { afterTest } from "./assertions.js";
import { keepCode } from "./code-cache.js";
import { checkAll } from "./guard.js";
import { digestOf } from "./protocol.js";
import {
  existsSync,
  hideEntry,
  isObject,
  leave,
  note,
  plan,
  project,
  readFileSync,
  send,
  statSync,
  wrap,
  type AnyFunction,
  type Fields,
} from "./session.js";

const RealError = Error;
const { toString } = Object.prototype;
/** The host keeps less, once it has taken paths and colours out. */
let roomToPrint = 0;
let printingFor = "";

/** The lines of a stack that name the project's own files. */
export function framesOf(error: unknown): string {
  let frames = "";
  try {
    for (const line of String((error as Fields).stack).split("\n"))
      if (
        /^\s+at /.test(line) &&
        !/node_modules|\(node:|at node:/.test(line) &&
        !line.includes(__filename)
      )
        frames += `${line}\n`;
  } catch {
    // A student's error may have any getter.
  }
  return frames.slice(0, MOST_TEXT);
}

export function currentFrames(): string {
  const { stackTraceLimit } = RealError;
  RealError.stackTraceLimit = 30;
  const error = new RealError();
  RealError.stackTraceLimit = stackTraceLimit;
  return framesOf(error);
}

export function problemOf(thrown: unknown): Problem {
  const error = thrown as Fields;
  const stack = framesOf(error);
  const isError =
    capped(
      () => toString.call(error) === "[object Error]" || (isObject(error) && "stack" in error),
    ) === "true";
  if (!isError)
    return {
      kind: "threw",
      name: "",
      message: capped(() => (isObject(error) ? JSON.stringify(error) : String(error))),
      stack,
    };
  const message = stripVTControlCharacters(capped(() => error.message));
  const name = capped(() =>
    error.name === "Error" && error.constructor.name !== "Object"
      ? error.constructor.name
      : error.name,
  );
  const isAssertion =
    /Assertion|JestExtend|TestingLibraryElement/.test(name) ||
    capped(() => "matcherResult" in error || "showDiff" in error) === "true";
  if (!isAssertion) {
    // Node, jest and Vite keep the file that does not compile out of the message.
    const place = (): unknown => /^ *\S+:\d+$/m.exec(stripVTControlCharacters(error.stack))?.[0];
    const causeStack = [place, () => error.id, () => error.code].map(capped).join("\n");
    return { kind: "threw", name, message, stack, causeStack };
  }
  try {
    const causeStack = framesOf(error.cause ?? error.actual);
    return {
      kind: "assertion",
      name,
      message,
      stack,
      causeStack,
      ...comparedSides(error, () => format),
    };
  } catch {
    return { kind: "assertion", name, message, stack };
  }
}

export function print(text: string): void {
  if (roomToPrint > 0 && text !== "") send({ kind: "print", text: text.slice(0, roomToPrint) });
  roomToPrint -= text.length;
}

export function watchExit(process: Fields): void {
  wrap(process, "exit", (exit, [code]) => {
    if (printingFor === "") return exit();
    send({ kind: "exit", code: Number(code ?? process.exitCode ?? 0), stack: currentFrames() });
    leave();
  });
}

/** A process with nothing left to do ends, even if a test is still waiting for a promise. */
export function watchForStuck(isWaiting: () => boolean): void {
  process.on("beforeExit", () => isWaiting() && (send({ kind: "stuck" }), leave()));
}

/** From here on this process runs a student's code. What that prints goes to the host alone. */
export function takeOverProcess(): void {
  hideEntry();
  if (plan.hasSteps) process.setSourceMapsEnabled(true);
  for (const stream of [process.stdout, process.stderr] as Fields[]) {
    const writeOut = stream.write.bind(stream);
    stream.write = function write(chunk: unknown, encoding?: unknown, done = encoding): boolean {
      // What is printed before the first file may be why the runner does not start.
      if (printingFor === "") return writeOut(chunk, done);
      if (typeof chunk === "string") print(chunk);
      if (typeof done === "function") process.nextTick(done as AnyFunction);
      return true;
    };
  }
}

const changeTimes: Record<string, number> = {};

/** The project is a scratch copy, in which code could rewrite a test that has yet to load. */
function checkFiles(): void {
  for (const [path, digest] of Object.entries(plan.digests)) {
    const file = join(project, path);
    const changed = statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? 0;
    if (
      changed !== changeTimes[path] &&
      !(existsSync(file) && digestOf(readFileSync(file)) === digest)
    )
      note("file", path);
    changeTimes[path] = changed;
  }
}

export function step(
  phase: "load" | "test" | "after",
  file: string,
  key = "",
  timeoutMs?: number,
): void {
  if (phase === "load") checkFiles();
  checkAll();
  if (printingFor !== `${phase} ${file} ${key}`) roomToPrint = 4 * PRINT_LIMIT;
  printingFor = `${phase} ${file} ${key}`;
  send({ kind: "step", phase, file, key, timeoutMs });
}

/** `errors` holds what the test threw, which may be `undefined`. */
export function end(file: string, key: string, errors: unknown[], isSkipped = false): void {
  checkAll();
  afterTest(errors.length === 0);
  send({
    kind: "end",
    file,
    key,
    isSkipped,
    problem: errors.length > 0 ? problemOf(errors[0]) : undefined,
  });
}

export function fail(phase: "load" | "after", file: string, error: unknown): void {
  send({ kind: "failed", phase, file, problem: problemOf(error) });
}

export function close(file: string): void {
  checkAll();
  checkFiles();
  send({ kind: "closed", file });
}

export function finish(): void {
  keepCode();
  send({ kind: "done" });
  leave();
}
