import type { ModuleId, Modules } from "../bundle/modules.js";
import { messageOf } from "../errors.js";
import { encode } from "../values/encode.js";
import type { Environment } from "./environment.js";
import * as explain from "./explain.js";
import type { Failure } from "./failure.js";
import { StudentFault, type FaultEvent, type Thrown } from "./fault.js";
import type { GuestContext } from "./guest-context.js";
import { Operation, type LoadRequest, type Question, type Request } from "./guest/protocol.js";
import { JUDGED_PRINT_LIMIT, PRINT_LIMIT } from "./limits.js";
import { Meter, type MeterOptions } from "./meter.js";
import { serveModule } from "./module-server.js";
import { ProgramReport } from "./program-report.js";
import { readOutcome, readSightings, type Reply } from "./replies.js";
import type { StudentIsolate } from "./student-isolate.js";
import type { Export, Remote } from "./subject.js";
import type { CallRecord } from "./transcript.js";
import type { Channel, Sandbox } from "./types.js";

export interface SandboxOptions {
  isolate: StudentIsolate;
  environment: Environment;
  modules: Modules;
  /** Whom a fault is charged to. */
  entrant: object;
  metering: MeterOptions;
  onClose(): void;
}

/** Gives a wrong reply in place of the one that `ask` fetches. A tally's value is its rows. */
export type Distortion = (ask: () => Reply, output: { printed: string }, isTally: boolean) => Reply;

function sourceOf(argument: object): string {
  const source = String(argument);
  // fast-check's functions describe themselves with text that is not their code.
  if (!Object.hasOwn(argument, "toString") && !source.endsWith("{ [native code] }")) return source;
  throw new Error(
    "A function passed as an argument travels as its source text, and a built-in, a bound function " +
      "or one from fc.func has none. Write it out, as in fc.constantFrom((n) => Math.abs(n), (n) => -n).",
  );
}

/** Talks to one load of a submission: a Sandbox, with the further controls that judges need. */
export class OpenSandbox<Type> implements Sandbox<Type> {
  readonly subject: Remote<Type>;
  /** Calls are noted here while it is set. */
  transcript: CallRecord[] | undefined;
  /** Changes each reply, to find out whether a check would notice. */
  distort: Distortion | undefined;
  /** What the code has printed since this was last emptied. */
  printed = "";
  /** What a whole program has said of its standard error and its files. */
  readonly report = new ProgramReport();
  readonly #options: SandboxOptions;
  readonly #context: GuestContext;
  readonly #meter: Meter;
  readonly #handles = new Map<object, number>();
  #names: explain.RuleContext;
  #printLimit = PRINT_LIMIT;
  #loading = true;
  #closed = false;
  /** Set from when the code exits until that call ends. What it does meanwhile does not count. */
  #exit: { code: number; stack: string } | undefined;
  #overrun: StudentFault | undefined;
  /** What our own code threw while it answered the guest. */
  #ownErrors: unknown[] = [];

  constructor(source: Export<Type>, options: SandboxOptions) {
    this.#options = options;
    this.#meter = new Meter(options.metering);
    this.#names = { modules: options.modules, file: source.file, exportName: source.name };
    this.#context = options.isolate.takeContext();
    this.#context.answerer = (question, content) => {
      try {
        return this.#answer(question, content);
      } catch (error) {
        this.#ownErrors.push(error);
        return "";
      }
    };
    const call = (args: unknown[]): unknown =>
      source.kind === "class" ? this.construct(args) : this.call(args).value;
    // A plain function can be called with `new` as well, and then yields the object it returns.
    this.subject = function (...args: unknown[]) {
      return call(args);
    } as unknown as Remote<Type>;
  }

  /** Runs the student's file, and keeps its export as the subject of later requests. */
  load(request: LoadRequest): void {
    const entry = this.#options.modules.get(request.entry as ModuleId);
    if (entry?.kind === "code" && entry.origin) this.#names.file = entry.origin.path;
    this.send(["load", request]);
    this.#loading = false;
  }

  /** Starts a new example: `Math.random` restarts from `seed`, and printing is allowed afresh. */
  begin(seed: number | null, printLimit = this.#printLimit): void {
    this.#printLimit = printLimit;
    this.send(["begin", seed, printLimit]);
    this.printed = "";
  }

  call(args: unknown[], reportArguments = false): Reply {
    return this.#sendNoted({ member: "", args }, ["call", args, reportArguments]);
  }

  construct(args: unknown[]): object {
    const object = this.#handles.size;
    this.transcript?.push({ member: "new", object, args });
    this.#distorted(() => this.send(["construct", args]));
    const remote: object = new Proxy(
      {},
      {
        get: (_, name) =>
          typeof name === "string" && name !== "then" && name !== "constructor"
            ? (...methodArgs: unknown[]) => this.callMethod(remote, name, methodArgs)
            : undefined,
      },
    );
    this.#handles.set(remote, object);
    return remote;
  }

  /** Whether `construct` gave this value. */
  made(value: unknown): boolean {
    return this.#handles.has(value as object);
  }

  callMethod(remote: object, member: string, args: unknown[]): unknown {
    const object = this.#handles.get(remote)!;
    return this.#sendNoted({ member, object, args }, ["method", args, object, member]).value;
  }

  read(remote: object, member: string): unknown {
    const object = this.#handles.get(remote);
    if (object === undefined)
      throw new Error("read() takes an object made with this sandbox's subject");
    return this.#sendNoted({ member, object, args: null }, ["read", object, member]).value;
  }

  /** Calls the function `draws` times. The answer should pair each distinct result with its count. */
  tally(args: unknown[], draws: number): unknown {
    const encodedArgs = encode(args, this.#encodeSpecial);
    return this.#sendNoted({ member: "", args }, ["tally", encodedArgs, draws]).value;
  }

  connect(length: number, ...args: unknown[]): Channel {
    const buffer = new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT);
    this.#context.share(buffer);
    this.send(["connect", args]);
    const quickly = (message: number): unknown => this.#exchange(Operation.Signal, message);
    const ask = this.distort
      ? (message: number) => this.#distorted(() => ({ value: quickly(message), args: null })).value
      : quickly;
    const signal = (message: number): number => {
      const answer = ask(message);
      return typeof answer === "number" ? answer : NaN;
    };
    return { memory: new Int32Array(buffer), signal, ask };
  }

  takePrinted(): string {
    const { printed } = this;
    this.printed = "";
    if (printed !== "" && this.#isUsable) this.begin(null);
    return printed;
  }

  /** Throws if the code has replaced a built-in. */
  audit(): void {
    if (this.#isUsable) this.send(["audit"]);
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#context.answerer = undefined;
    // Code that was stopped midway may have left the runtime midway too.
    if (this.#overrun) this.#context.release();
    else this.#options.isolate.giveBack(this.#context);
    this.#options.onClose();
  }

  /** Sends one request, and waits for a promise that it returns. */
  send(request: Request): Reply {
    return this.#exchange(Operation.Request, encode(request, this.#encodeSpecial)) as Reply;
  }

  get #isUsable(): boolean {
    return !this.#overrun && !this.#closed && !this.#context.isGone;
  }

  #sendNoted(record: CallRecord, request: Request): Reply {
    this.transcript?.push(record);
    return (record.outcome = this.#distorted(() => this.send(request), request[0] === "tally"));
  }

  #distorted(ask: () => Reply, isTally = false): Reply {
    return this.distort ? this.distort(ask, this, isTally) : ask();
  }

  readonly #encodeSpecial = (value: object): string | undefined => {
    if (typeof value === "function") return `{"function":${JSON.stringify(sourceOf(value))}}`;
    const handle = this.#handles.get(value);
    return handle === undefined ? undefined : `{"handle":${handle}}`;
  };

  /** One call, timers and all, under the limits. A signal gives a value, and a request a Reply. */
  #exchange(operation: Operation, argument: string | number): unknown {
    if (this.#overrun) throw this.#overrun;
    if (this.#closed) throw new Error("This sandbox was used after it was closed.");
    let result: unknown;
    try {
      if (this.#meter.start()) {
        const answer = this.#dispatch(operation, argument);
        if (operation === Operation.Request) result = this.#await(answer);
        else result = typeof answer === "number" ? answer : this.#await(answer).value;
      }
    } catch (error) {
      this.#endCall();
      throw error;
    }
    this.#endCall();
    return result;
  }

  /** An overrun or a fault of ours counts, whatever the code made of being stopped. */
  #endCall(): void {
    this.#meter.stop();
    const { overrun } = this.#meter;
    const exit = this.#exit;
    this.#exit = undefined;
    if (overrun) {
      const { modules, environment, metering } = this.#options;
      const failure = explain.explainOverrun(
        overrun,
        modules,
        environment.limits,
        metering.sandboxMs,
      );
      const event = { kind: "overran", of: overrun.of } as const;
      throw (this.#overrun ??= this.#fault(failure, event, this.#loading && overrun.of === "call"));
    }
    if (this.#ownErrors.length > 0) throw this.#ownErrors.splice(0)[0];
    if (!exit) return;
    const failure = explain.explainExit(exit.code, exit.stack, this.#options.modules);
    throw this.#fault(failure, { kind: "exited", code: exit.code });
  }

  #dispatch(operation: Operation, argument: string | number): unknown {
    try {
      return this.#context.dispatch(operation, argument);
    } catch (error) {
      if (this.#context.isGone) this.#meter.noteOutOfMemory();
      // The runtime catches every throw, so this is a rejected promise that nothing handled.
      const { name = "", stack = "" } = error instanceof Error ? error : {};
      throw this.#threw({ name: String(name), message: messageOf(error) }, String(stack));
    }
  }

  #await(first: unknown): Reply {
    for (let answer = first; ; answer = this.#settle()) {
      const outcome = readOutcome(answer);
      if (outcome.printed !== "") this.#notePrinted(outcome.printed);
      if (this.#exit) return { value: undefined, args: null };
      switch (outcome.kind) {
        case "returned":
          return outcome;
        case "threw":
          throw this.#threw(outcome.thrown, outcome.stack);
        case "broke": {
          const { rule, detail, stack } = outcome;
          const failure = explain.explainRule(rule, detail, stack, this.#names);
          throw this.#fault(failure, { kind: rule === "tampered" ? "tampered" : "broke" });
        }
        case "garbled":
          throw this.#fault(explain.TAMPERED, { kind: "broke" });
      }
    }
  }

  #settle(): unknown {
    for (;;) {
      const answer = this.#dispatch(Operation.Settle, 0);
      if (typeof answer !== "number" || this.#exit) return answer;
    }
  }

  #answer(question: Question, content: string): string {
    const { modules, environment } = this.#options;
    switch (question) {
      case "module":
        return JSON.stringify(serveModule(content as ModuleId, modules, this.#context));
      case "loops":
        return this.#meter.mustHalt(readSightings(content)) ? "halt" : "";
      case "printed":
        this.#notePrinted(content);
        return "";
      case "errors":
      case "file":
        if (!this.#exit) this.report.hear(question, content);
        return "";
      case "data files":
        return JSON.stringify(Object.keys(environment.data));
      case "exit":
        this.#exit ??= { code: parseInt(content) & 255, stack: content.slice(0, 2_000) };
        this.#meter.halt();
        return "";
      case "data text":
        return Buffer.from(this.#answer("data", content), "base64").toString();
      case "data":
        return Object.hasOwn(environment.data, content) ? environment.data[content]! : "";
    }
  }

  #notePrinted(text: string): void {
    if (this.#exit) return;
    this.printed = (this.printed + text).slice(0, JUDGED_PRINT_LIMIT);
  }

  #threw(thrown: Thrown, stack: string): StudentFault {
    if (/^Array buffer allocation failed/.test(thrown.message)) this.#meter.noteOutOfMemory();
    const failure = explain.explainThrow(thrown, stack, this.#options.modules);
    return this.#fault(failure, { kind: "threw", thrown, stack });
  }

  #fault(failure: Failure, event: FaultEvent, whileLoading = this.#loading): StudentFault {
    return new StudentFault(failure, this.#options.entrant, event, whileLoading);
  }
}
