import { reachable, type BundledModule } from "../bundle/bundle.js";
import { messageOf } from "../errors.js";
import { decode } from "../values/decode.js";
import { MAX_ENCODED_LENGTH } from "../values/encode.js";
import * as explain from "./explain.js";
import type { Failure } from "./failure.js";
import { StudentFault } from "./fault.js";
import { Operation, Status, type LoadRequest, type Rule } from "./guest/protocol.js";
import { JUDGED_PRINT_LIMIT, MAX_TIMERS } from "./limits.js";
import type { GuestContext } from "./guest-context.js";
import { enterSandbox, knownOverrun, leaveSandbox } from "./watch.js";

export interface SessionOptions {
  context: GuestContext;
  /** Takes the context for another session, if the audit found nothing left behind in it. */
  keep?: (context: GuestContext) => void;
  modules: Map<string, BundledModule>;
  /** Whom a fault is charged to. */
  entrant: object;
  /** Not 0, and the same each time the job is run, so that a death can be traced back to it. */
  key: number;
  cpuSeconds: number;
}

export type LoadOptions = Omit<LoadRequest, "links" | "unloadable">;

export interface Reply {
  value: unknown;
  /** The arguments as the call left them, when the request asked. */
  args: unknown;
}

/** One run of a submission, from a fresh load. Text and numbers go in, and whatever comes out is validated here. */
export class Session {
  /** What the code has printed since the caller last emptied this. */
  printed = "";
  readonly #options: SessionOptions;
  readonly #context: GuestContext;
  readonly #fatalCall: number | null | undefined;
  #names: explain.RuleContext;
  #calls = 0;
  #loading = true;
  #closed = false;
  #isClean = false;
  #ended: StudentFault | undefined;

  constructor(options: SessionOptions) {
    this.#options = options;
    this.#fatalCall = knownOverrun(options.key)?.call;
    this.#names = { modules: options.modules, file: "", exportName: "" };
    this.#context = options.context;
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
    this.request(JSON.stringify(["load", request]));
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

  /** Sends one of protocol.ts's requests as JSON, and waits for a promise that it returns. */
  request(json: string): Reply {
    return this.#read(this.#enter(Operation.Request, json));
  }

  share(memory: SharedArrayBuffer): void {
    this.#context.share(memory);
  }

  /** Throws if the code has replaced a built-in. */
  audit(): void {
    if (this.isUsable) this.#isClean = this.request('["audit"]').value === true;
  }

  /** The quickest call there is, when the answer is a number too. */
  ask(message: number): unknown {
    const answer = this.#enter(Operation.Signal, message);
    return typeof answer === "number" ? answer : this.#read(answer).value;
  }

  get isUsable(): boolean {
    return !this.#ended && !this.#closed && !this.#context.isGone;
  }

  close(): void {
    if (this.#closed) return;
    const { keep } = this.#options;
    if (keep && this.#isClean && this.isUsable) keep(this.#context);
    else this.#context.release();
    this.#closed = true;
  }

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

  #read(first: unknown): Reply {
    let answer = first;
    for (let timers = 0; timers <= MAX_TIMERS; timers++) {
      const [status, content, args] = this.#parse(answer);
      if (status === Status.Returned) return { value: content, args };
      if (status !== Status.Pending) throw this.#faultIn(status, content);
      answer = this.#enter(Operation.Request, '["settle"]');
    }
    throw this.#faultIn(Status.Broke, ["never-settles", "", ""]);
  }

  #parse(answer: unknown): [status: unknown, content: unknown, args: unknown] {
    try {
      if (typeof answer !== "string" || answer.length > 3 * MAX_ENCODED_LENGTH) throw new Error();
      const [status, content, printed, args] = JSON.parse(answer) as unknown[];
      if (typeof printed === "string" && printed !== "") {
        this.printed = (this.printed + printed).slice(0, JUDGED_PRINT_LIMIT);
      }
      return [status, decode(content), decode(args)];
    } catch {
      throw this.#fault(explain.TAMPERED);
    }
  }

  #faultIn(status: unknown, content: unknown): StudentFault {
    const isWellFormed =
      Array.isArray(content) && content.length === 3 && content.every((x) => typeof x === "string");
    if (!isWellFormed) return this.#fault(explain.TAMPERED);
    const [first, second, stack] = content.map((text) => text.slice(0, 2_000)) as [
      string,
      string,
      string,
    ];
    if (status === Status.Threw) return this.#threw({ name: first, message: second }, stack);
    const failure = explain.explainRule(first as Rule, second, stack, this.#names);
    return this.#fault(failure, { tampered: first === "tampered" });
  }

  #threw(thrown: explain.Thrown, stack: string): StudentFault {
    if (/^Array buffer allocation failed/.test(thrown.message)) {
      return this.#overrun(explain.OVERRUN, this.#loading);
    }
    return this.#fault(explain.explainThrow(thrown, stack, this.#names.modules), { thrown });
  }

  #overrun(failure: Failure, whileLoading: boolean): StudentFault {
    return (this.#ended = this.#fault(failure, { overran: true, whileLoading }));
  }

  #fault(failure: Failure, cause: StudentFault["cause"] = {}): StudentFault {
    const details = { whileLoading: this.#loading, ...cause };
    return new StudentFault(failure, this.#options.entrant, details);
  }
}
