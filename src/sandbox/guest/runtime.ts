// The program that runs in every context before the student's code. It reports what that code
// does and judges nothing, so a student who subverts it can only misreport their own answers.
import { TooLarge } from "../values/encode.js";
import { seededRandom } from "../values/random.js";
import {
  drainLater,
  isAsyncIterable,
  Readings,
  USUAL_LOOK,
  Yielded,
  type Look,
} from "../values/views.js";
import { Opaque, Word } from "../values/word.js";
import { forgetReadings, resetClock } from "./clock.js";
import { allowPrinting, hasPrinted, resetConsole, takePrinted } from "./console.js";
import { addTask, isLoopAlive, resetLoop, runNextTask } from "./event-loop.js";
import { forbid, forbiddenUse, liftBans, unguarded } from "./forbidden.js";
import { installGlobals, resetGlobals } from "./globals.js";
import {
  encodeContent,
  encodeHandle,
  encodeResult,
  heldValue,
  hold,
  isLive,
  resetHandles,
  setHolding,
} from "./handles.js";
import { startHarness } from "./harness.js";
import { BrokenRule, keepHost } from "./host.js";
import { decodeInput, encodeLent, isCallingBack, noteThrown, resetInputs } from "./inputs.js";
import { forgetLoops, loopWatcher, shareCells, sharedMessage } from "./loops.js";
import { answerOnMember, isMethod, memberOf } from "./members.js";
import { define, newRegistry } from "./modules.js";
import { namespaceOf } from "./namespace.js";
import { resetReading } from "./plain-data.js";
import { endProgram, reportFiles, resetProgram } from "./program.js";
import { Holding, Operation, Status, type LoadRequest, type Request } from "./protocol.js";
import { seedRandom } from "./random.js";
import { isSealed, replacedBuiltIn, seal } from "./seal.js";
import * as services from "./services.js";
import { LoopWatch } from "./stuck-loops.js";
import { callable, loadSubject, runMain, type Callable } from "./subject.js";
import { tally } from "./tally.js";

const { parse, stringify } = JSON;
const { apply, construct } = Reflect;
const { slice } = String.prototype;
const MAX_ERROR_TEXT = 2_000;
const watchTimers = loopWatcher("");

let subject: unknown;
let holding = Holding.Nothing;
let look = USUAL_LOOK;
let isProgram = false;
/** An audit found the seal whole, and no code has run since. */
let isJustAudited = false;
let sharedMemory: Int32Array | undefined;
let signalHandler: Callable | undefined;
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
  noteThrown(thrown);
  const error = thrown as Error & { missingMethod?: string };
  const stack = capped(() => apply(slice, error.stack, [-MAX_ERROR_TEXT]));
  const broke = (rule: string, detail: string): string =>
    reply(Status.BrokenRule, `["${rule}",${capped(() => detail)},${stack}]`);
  if (forbiddenUse() !== null) return broke("forbidden", forbiddenUse()!);
  if (thrown instanceof BrokenRule) return broke(thrown.rule, thrown.detail);
  if (thrown instanceof TooLarge) return broke("too-large", "");
  if (!(thrown instanceof Error)) {
    return reply(
      Status.Threw,
      `["",${capped(() => (typeof thrown === "object" ? stringify(thrown) : `${thrown}`))},""]`,
    );
  }
  // A subclass that sets no name of its own is known by its class.
  const name = capped(() => (error.name === "Error" ? error.constructor.name : error.name));
  const method = capped(() => error.missingMethod);
  return reply(Status.Threw, `[${name},${capped(() => error.message)},${stack},${method}]`);
}

/** Encoding runs the student's getters and generators, which may use what is forbidden too. */
function returned(content: string, args?: string): string {
  if (forbiddenUse() !== null) throw undefined;
  return reply(Status.Returned, content, args);
}

function replyToResult(result: unknown, args?: unknown[], owner?: unknown): string {
  if (forbiddenUse() !== null) throw undefined;
  // A method that returns its own object is compared as that, and not by its private fields.
  if (owner && result === owner && !isLive(owner)) result = new Word("this");
  if (holding === Holding.Nothing && isAsyncIterable(result))
    result = drainLater(result, look.yields);
  if (!(result instanceof Promise))
    return returned(encodeResult(result), args && encodeResult(args));
  if (isCallingBack()) return returned(encodeHandle(result));
  const mine: typeof awaited = (awaited = { reply: null });
  void result
    .then((value) => replyToResult(value, args, owner))
    .catch((thrown) => replyToThrow(thrown))
    .then((text) => (mine.reply = text));
  return reply(Status.Pending, "0");
}

function lookWith(given: Look): void {
  setHolding(holding, (look = given), encodeLent);
}

function load(request: LoadRequest): void | Promise<void> {
  holding = request.holding;
  lookWith(USUAL_LOOK);
  resetClock();
  resetLoop();
  resetReading();
  resetProgram(request.kind === "program" ? request : undefined);
  isProgram = request.kind === "program";
  resetConsole(request.printStyle);
  resetGlobals(request);
  unguarded(() => request.forbidden.forEach(forbid));
  if (request.kind === "harness") {
    subject = startHarness(newRegistry(request), request.entry);
    return;
  }
  if (request.kind === "program") return runMain(newRegistry(request), request.entry);
  return loadSubject(newRegistry(request), request, (loaded) => resetHandles((subject = loaded)));
}

/** Lets go of all that the last load left, and says whether the context can take another. */
function unload(): boolean {
  resetHandles(undefined);
  resetInputs();
  lookWith(USUAL_LOOK);
  subject = signalHandler = sharedMemory = undefined;
  awaited = { reply: null };
  takePrinted();
  resetLoop();
  liftBans();
  return isJustAudited || isSealed();
}

function settle(): string | number {
  if (awaited.reply !== null) return awaited.reply;
  watchTimers(0);
  if (isProgram && !isLoopAlive()) endProgram();
  if (!runNextTask()) throw new BrokenRule("never-settles", "");
  return hasPrinted() ? reply(Status.Pending, "0") : 0;
}

function answer(request: Request): string {
  switch (request[0]) {
    case "method": {
      const object = heldValue(request[2]);
      const method = memberOf(object, request[3]);
      if (typeof method !== "function") throw new BrokenRule("no-method", `${request[3]}`);
      return replyToResult(apply(method, object, request[1]), undefined, object);
    }
    case "call": {
      const args = request[1];
      const result = apply(callable(subject), undefined, args);
      return replyToResult(result, request[2] ? args : undefined);
    }
    case "construct":
      return replyToResult(hold(construct(callable(subject), request[1])));
    case "read": {
      const object = heldValue(request[1]) as object;
      const member = memberOf(object, request[2]);
      if (request[3] && isMethod(object, request[2], member)) return returned("null", "true");
      return replyToResult(member);
    }
    case "subject":
      return replyToResult(subject);
    case "apply":
      return replyToResult(apply(callable(request[1]), request[2], request[3]));
    case "new":
      return returned(encodeHandle(construct(callable(request[1]), request[2])));
    case "content":
      return returned(encodeContent(heldValue(request[1])));
    case "wait":
      return replyToResult(new Promise<void>((done) => addTask("timer", done, request[1])));
    case "look":
      return replyToResult(lookWith(request[1]));
    case "begin":
      if (request[1] !== null) {
        seedRandom(request[1]);
        resetHandles(subject);
      }
      return replyToResult(allowPrinting(request[2]));
    case "tally":
      return reply(Status.Returned, tally(callable(subject), request[1], request[2]));
    case "connect":
      signalHandler = callable(callable(subject)(sharedMemory, ...request[1]));
      return replyToResult(undefined);
    case "load":
      return replyToResult(load(request[1]));
    case "files":
      return replyToResult(reportFiles());
    case "audit": {
      liftBans();
      isJustAudited = isSealed();
      const replaced = isJustAudited ? null : replacedBuiltIn();
      if (replaced !== null) throw new BrokenRule("tampered", replaced);
      return replyToResult(undefined);
    }
    default:
      return replyToResult(answerOnMember(request));
  }
}

function signal(message: number): string | number {
  forgetLoops();
  forgetReadings();
  const result = signalHandler!(message);
  return typeof result === "number" && !hasPrinted() ? result : replyToResult(result);
}

function operate(operation: Operation, first: never, second: never): string | number {
  switch (operation) {
    case Operation.Signal:
      return signal(first);
    case Operation.Request: {
      const request = decodeInput(parse(first)) as Request;
      // A callback's request is part of the call that is under way.
      if (isCallingBack()) return answer(request);
      forgetLoops();
      forgetReadings();
      return answer(request);
    }
    case Operation.Settle:
      return settle();
    case Operation.Unload:
      return unload() ? 1 : 0;
    case Operation.Define:
      define(first, second);
      return 0;
    case Operation.Share:
      sharedMemory = new Int32Array(first as SharedArrayBuffer);
      return 0;
    case Operation.Start:
      keepHost(first);
      shareCells(second);
      return 0;
  }
}

/** Lets nothing but a string or a number out, not even by a throw. */
export function dispatch(
  operation: Operation | undefined,
  first: never,
  second: never,
): string | number {
  isJustAudited &&= operation === Operation.Unload;
  try {
    return operation === undefined ? signal(sharedMessage()) : operate(operation, first, second);
  } catch (thrown) {
    try {
      return replyToThrow(thrown);
    } catch {
      return "";
    }
  }
}

installGlobals();
seal([
  BrokenRule,
  TooLarge,
  Word,
  Opaque,
  Yielded,
  Readings,
  LoopWatch,
  seededRandom,
  namespaceOf,
  ...Object.values(services).filter((each) => typeof each === "function"),
]);
