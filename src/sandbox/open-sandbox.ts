import { reachable, type BundledModule } from "../bundle/bundle.js";
import { messageOf } from "../errors.js";
import { encode } from "../values/encode.js";
import * as explain from "./explain.js";
import type { Failure } from "./failure.js";
import { StudentFault, type FaultEvent, type Thrown } from "./fault.js";
import type { GuestContext } from "./guest-context.js";
import { Operation, type LoadRequest, type Request } from "./guest/protocol.js";
import { JUDGED_PRINT_LIMIT, MAX_TIMERS, PRINT_LIMIT } from "./limits.js";
import { readOutcome, type Reply } from "./replies.js";
import type { Export, Remote } from "./subject.js";
import type { CallRecord } from "./transcript.js";
import type { Channel, Sandbox } from "./types.js";
import { enterSandbox, knownOverrun, leaveSandbox } from "./watch.js";

export interface SandboxOptions {
  context: GuestContext;
  /** Takes the context for another sandbox, if the audit found nothing left behind in it. */
  keep?: (context: GuestContext) => void;
  modules: Map<string, BundledModule>;
  /** Whom a fault is charged to. */
  entrant: object;
  /** Not 0, and the same each time the job is run, so that a death can be traced back to it. */
  key: number;
  cpuSeconds: number;
}

export type LoadOptions = Omit<LoadRequest, "links" | "unloadable">;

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
  readonly #options: SandboxOptions;
  readonly #context: GuestContext;
  readonly #fatalCall: number | null | undefined;
  readonly #handles = new Map<object, number>();
  #names: explain.RuleContext;
  #printLimit = PRINT_LIMIT;
  #calls = 0;
  #loading = true;
  #closed = false;
  #isClean = false;
  #ended: StudentFault | undefined;

  constructor(source: Export<Type>, options: SandboxOptions) {
    this.#options = options;
    this.#context = options.context;
    this.#fatalCall = knownOverrun(options.key)?.call;
    this.#names = { modules: options.modules, file: "", exportName: "" };
    const call = (args: unknown[]): unknown =>
      source.kind === "class" ? this.construct(args) : this.call(args).value;
    // A plain function can be called with `new` as well, and then yields the object it returns.
    this.subject = function (...args: unknown[]) {
      return call(args);
    } as unknown as Remote<Type>;
  }

  /** Runs the student's file, and keeps its export as the subject of later requests. */
  load(options: LoadOptions): void {
    const modules = new Map<string, BundledModule>();
    const request: LoadRequest = { ...options, links: {}, unloadable: {} };
    const ours = [options.adapter?.[0] ?? [], options.lent.map(({ module }) => module)].flat();
    for (const id of reachable(this.#options.modules, [options.entry, ...ours])) {
      const module = this.#define(id, this.#options.modules.get(id)!);
      modules.set(id, module);
      if ("code" in module) request.links[id] = module.links;
      // A failed import is thrown from `require`, so that the error names the importing line.
      else if (id.startsWith("nothing:") && "absent" in module)
        request.unloadable[id] = module.absent;
    }
    const entry = modules.get(options.entry)!;
    const file = ("origin" in entry && entry.origin?.path) || options.entry.replace(/^\w+:/, "");
    this.#names = { modules, file, exportName: options.exportName };
    this.send(["load", request]);
    this.#loading = false;
  }

  #define(id: string, module: BundledModule): BundledModule {
    if (!("code" in module)) return module;
    try {
      this.#context.define(id, module);
      return module;
    } catch (error) {
      return explain.explainSyntaxError(id, messageOf(error), this.#options.modules);
    }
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
    const quickly = (message: number): unknown => {
      const answer = this.#enter(Operation.Signal, message);
      return typeof answer === "number" ? answer : this.#await(answer).value;
    };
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
    if (this.#isUsable) this.#isClean = this.send(["audit"]).value === true;
  }

  close(): void {
    if (this.#closed) return;
    const { keep } = this.#options;
    if (keep && this.#isClean && this.#isUsable) keep(this.#context);
    else this.#context.release();
    this.#closed = true;
  }

  /** Sends one request, and waits for a promise that it returns. */
  send(request: Request): Reply {
    return this.#await(this.#enter(Operation.Request, encode(request, this.#encodeSpecial)));
  }

  get #isUsable(): boolean {
    return !this.#ended && !this.#closed && !this.#context.isGone;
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

  #enter(operation: Operation, argument: string | number): unknown {
    const { key, cpuSeconds } = this.#options;
    if (this.#ended) throw this.#ended;
    if (this.#fatalCall === null) throw this.#overrun(explain.explainSlowness(cpuSeconds), false);
    if (this.#fatalCall === ++this.#calls) throw this.#overrun(explain.OVERRUN, this.#loading);
    enterSandbox(key, this.#calls, cpuSeconds * 1000);
    try {
      return this.#context.dispatch(operation, argument);
    } catch (error) {
      if (this.#context.isGone) throw this.#overrun(explain.OVERRUN, this.#loading);
      // The runtime catches every throw, so this is a rejected promise that nothing handled.
      const { name = "", stack = "" } = error instanceof Error ? error : {};
      throw this.#threw({ name: String(name), message: messageOf(error) }, String(stack));
    } finally {
      leaveSandbox();
    }
  }

  #await(first: unknown): Reply {
    let answer = first;
    for (let timers = 0; timers <= MAX_TIMERS; timers++) {
      const outcome = readOutcome(answer);
      this.printed = (this.printed + outcome.printed).slice(0, JUDGED_PRINT_LIMIT);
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
      answer = this.#enter(Operation.Request, '["settle"]');
    }
    throw this.#fault(explain.explainRule("never-settles", "", "", this.#names), { kind: "broke" });
  }

  #threw(thrown: Thrown, stack: string): StudentFault {
    if (/^Array buffer allocation failed/.test(thrown.message)) {
      return this.#overrun(explain.OVERRUN, this.#loading);
    }
    const failure = explain.explainThrow(thrown, stack, this.#names.modules);
    return this.#fault(failure, { kind: "threw", thrown });
  }

  #overrun(failure: Failure, whileLoading: boolean): StudentFault {
    return (this.#ended = this.#fault(failure, { kind: "overran" }, whileLoading));
  }

  #fault(failure: Failure, event: FaultEvent, whileLoading = this.#loading): StudentFault {
    return new StudentFault(failure, this.#options.entrant, event, whileLoading);
  }
}
