// The program that runs in every context before the student's code. It reports what that code
// does and judges nothing, so a student who subverts it can only misreport their own answers.
import { encode, TooLarge } from "../../values/encode.js";
import { seededRandom } from "../../values/random.js";
import { Word } from "../../values/word.js";
import { hasAdditions, noteBuiltIns, replacedBuiltIn } from "./audit.js";
import { resetClock, runNextTimer } from "./clock.js";
import { allowPrinting, hasPrinted, installConsole, takePrinted } from "./console.js";
import { forbid, forbiddenUse, unguarded } from "./forbidden.js";
import { hideFunctionSource, installGlobals, seedRandom } from "./globals.js";
import { Broke, define, loadExport, type Factory } from "./modules.js";
import { Operation, Status, type LoadRequest, type Request } from "./protocol.js";
import { tally } from "./tally.js";
import { decodeInput, objects } from "./inputs.js";

type Callable = (...args: unknown[]) => unknown;

const { parse, stringify } = JSON;
const { apply, construct } = Reflect;
const { slice } = String.prototype;
const MAX_ERROR_TEXT = 2_000;

let subject: unknown;
let sharedMemory: Int32Array | undefined;
let signalHandler: (message: number) => unknown;
/** The reply for the promise that the last call returned, once it has settled. */
let awaited: { reply: string | null } = { reply: null };

function reply(status: Status, content: string, args = "null"): string {
  return `[${status},${content},${stringify(takePrinted())},${args}]`;
}

function capped(read: () => unknown): string {
  try {
    return stringify(apply(slice, `${read() ?? ""}`, [0, MAX_ERROR_TEXT]));
  } catch {
    return '""';
  }
}

function replyToThrow(thrown: unknown): string {
  const error = thrown as Error;
  const stack = capped(() => apply(slice, error.stack, [-MAX_ERROR_TEXT]));
  const broke = (rule: string, detail: string): string =>
    reply(Status.Broke, `["${rule}",${capped(() => detail)},${stack}]`);
  if (forbiddenUse() !== null) return broke("forbidden", forbiddenUse()!);
  if (thrown instanceof Broke) return broke(thrown.rule, thrown.detail);
  if (thrown instanceof TooLarge) return broke("too-large", "");
  if (!(thrown instanceof Error)) {
    return reply(
      Status.Threw,
      `["",${capped(() => (typeof thrown === "object" ? stringify(thrown) : `${thrown}`))},""]`,
    );
  }
  // A subclass that sets no name of its own is known by its class.
  const name = capped(() => (error.name === "Error" ? error.constructor.name : error.name));
  return reply(Status.Threw, `[${name},${capped(() => error.message)},${stack}]`);
}

function replyToResult(result: unknown, args?: unknown[], owner?: object): string {
  if (forbiddenUse() !== null) throw undefined;
  // A method that returns its own object is compared as that, and not by its private fields.
  if (owner && result === owner) result = new Word("this");
  if (!(result instanceof Promise)) {
    return reply(Status.Returned, encode(result), args && encode(args));
  }
  const mine: typeof awaited = (awaited = { reply: null });
  void result
    .then((value) => replyToResult(value, args, owner))
    .catch(replyToThrow)
    .then((text) => (mine.reply = text));
  return reply(Status.Pending, "0");
}

function callable(value: unknown): Callable {
  if (typeof value !== "function") throw new Broke("not-callable", typeof value);
  return value as Callable;
}

function load(request: LoadRequest): void {
  objects.length = 0;
  resetClock();
  installConsole();
  if (request.hideSource) hideFunctionSource();
  const constants = request.constants as never;
  unguarded(() => {
    request.forbidden.forEach(forbid);
    noteBuiltIns();
  });
  const { exported, adapt } = loadExport(request, constants);
  const tools = { word: (text: string) => new Word(text), seededRandom };
  subject = request.adapter ? callable(adapt)(exported, tools) : exported;
}

function answer(request: Request): string {
  switch (request[0]) {
    case "method": {
      const object = objects[request[2]] as Record<string, Callable>;
      const method = object[request[3]];
      if (typeof method !== "function") throw new Broke("no-method", request[3]);
      return replyToResult(apply(method, object, request[1]), undefined, object);
    }
    case "call": {
      const args = request[1];
      const result = apply(callable(subject), undefined, args);
      return replyToResult(result, request[2] ? args : undefined);
    }
    case "construct":
      objects[objects.length] = construct(callable(subject), request[1]);
      return replyToResult(objects.length - 1);
    case "read":
      return replyToResult((objects[request[1]] as Record<string, unknown>)[request[2]]);
    case "begin":
      if (request[1] !== null) seedRandom(request[1]);
      return replyToResult(allowPrinting(request[2]));
    case "tally":
      return reply(Status.Returned, tally(callable(subject), request[1], request[2]));
    case "connect":
      signalHandler = callable(callable(subject)(sharedMemory, ...request[1]));
      return replyToResult(undefined);
    case "settle":
      if (awaited.reply !== null) return awaited.reply;
      if (!runNextTimer()) throw new Broke("never-settles", "");
      return reply(Status.Pending, "0");
    case "load":
      return replyToResult(load(request[1]));
    case "audit": {
      const replaced = replacedBuiltIn();
      if (replaced !== null) throw new Broke("tampered", replaced);
      return replyToResult(!hasAdditions());
    }
  }
}

/** Lets nothing but a string or a number out, not even by a throw. */
export function dispatch(operation: Operation, first: never, second: never): string | number {
  try {
    if (operation === Operation.Signal) {
      const result = signalHandler(first);
      return typeof result === "number" && !hasPrinted() ? result : replyToResult(result);
    }
    if (operation === Operation.Request) return answer(decodeInput(parse(first)) as Request);
    if (operation === Operation.Define) define(first, second as Factory);
    else sharedMemory = new Int32Array(first as SharedArrayBuffer);
    return 0;
  } catch (thrown) {
    try {
      return replyToThrow(thrown);
    } catch {
      return "";
    }
  }
}

installGlobals();
