import { messageOf } from "../../base/errors.js";
import type { Failure } from "../../base/failure.js";
import { withoutExtension } from "../../base/module-paths.js";
import { V8_ERRORS } from "../../base/node/v8-errors.js";
import type { ModuleId, Modules } from "../../source/bundle/modules.js";
import {
  Operation,
  type Course,
  type LoadRequest,
  type Question,
  type Request,
  type SandboxRule,
} from "../guest/protocol.js";
import { encode } from "../values/encode.js";
import { ErrorLabels } from "./error-labels.js";
import * as explain from "./explain.js";
import { explainOverrun } from "./explain-overrun.js";
import { StudentFault, type FaultEvent, type Thrown } from "./fault.js";
import type { GuestContext } from "./guest-context.js";
import { JUDGED_PRINT_LIMIT, PRINT_LIMIT } from "./limits.js";
import { Meter, type MeterOptions } from "./meter.js";
import { gradedFolders, serveModule } from "./module-server.js";
import { ProgramReport } from "./program-report.js";
import { decodeReply, readOutcome, readSightings, type Reply } from "./replies.js";
import type { StudentIsolate } from "./student-isolate.js";

export interface ConnectionOptions {
  isolate: StudentIsolate;
  modules: Modules;
  /** The files that the code can read, in base64 by path. */
  data: Record<string, string>;
  /** Whom a fault is charged to. */
  entrant: object;
  metering: MeterOptions;
  onClose(connection: Connection): void;
}

/** Talks to one load of code in an isolate, under the limits. Only plain data goes either way. */
export class Connection {
  /** What the code has printed since this was last emptied. */
  printed = "";
  /** What a whole program has said of its standard error and its files. */
  readonly report = new ProgramReport();
  readonly labels = new ErrorLabels();
  /** Hears of each top-level statement that a traced module reaches. */
  onStatement: ((id: ModuleId, offset: number) => void) | undefined;
  /** Hears what the test harness says that code has met, and may answer. */
  onNotice: ((notice: string) => string) | undefined;
  /** Gives the CPU time for a test or a hook that has this timeout. */
  timeFor: ((timeoutMs: number) => number) | undefined;
  readonly #options: ConnectionOptions;
  readonly #context: GuestContext;
  readonly #meter: Meter;
  readonly #names: explain.RuleContext;
  #printLimit = PRINT_LIMIT;
  #loading = true;
  #closed = false;
  /** Set from when the code exits until that call ends. What it does meanwhile does not count. */
  #exit: { code: number; stack: string } | undefined;
  #overrun: StudentFault | undefined;
  /** What our own code threw while it answered the guest. */
  #ownErrors: unknown[] = [];

  constructor(options: ConnectionOptions) {
    this.#options = options;
    this.#meter = new Meter(options.metering);
    this.#names = { modules: options.modules, file: "", exportName: "" };
    this.#context = options.isolate.takeContext();
    this.#context.answerer = (question, content) => {
      try {
        return this.#answer(question, content);
      } catch (error) {
        // Deep in the student's recursion there may be no stack left to answer with. It asks again.
        const isReport = ["loops", "stuck", "printed", "label", "notice"].includes(question);
        if (!isReport || !(error instanceof RangeError)) this.#ownErrors.push(error);
        return "";
      }
    };
  }

  /** Runs the request's entry. The guest keeps its export as the subject of later requests. */
  load(request: LoadRequest): void {
    const entry = this.#options.modules.get(request.entry as ModuleId);
    if (entry?.kind === "code")
      this.#names.file = entry.origin?.path ?? withoutExtension(entry.path);
    if (request.kind === "export") this.#names.exportName = request.exportName;
    this.#meter.keepsFullTime = request.kind !== "program";
    this.send(["load", request]);
    this.#loading = this.#meter.keepsFullTime = false;
  }

  /** Starts a step of a test file, which gets so long unless the harness says otherwise. */
  beginStep(name: string, timeoutMs: number): void {
    this.#meter.beginStep(name);
    this.#meter.allow(timeoutMs);
  }

  /** Starts a new example: `Math.random` restarts from `seed`, and printing is allowed afresh. */
  begin(seed: number | null, printLimit = this.#printLimit): void {
    this.#printLimit = printLimit;
    this.send(["begin", seed, printLimit]);
    this.printed = "";
  }

  takePrinted(): string {
    const { printed } = this;
    this.printed = "";
    if (printed !== "" && this.isUsable) this.begin(null);
    return printed;
  }

  /** The fault for a rule that the host has seen broken. */
  broke(rule: SandboxRule, detail: string, owner = this.#names.exportName): StudentFault {
    const failure = explain.explainRule(rule, detail, "", { ...this.#names, exportName: owner });
    return this.fault(failure, { kind: "broke" });
  }

  /** Throws if the code has replaced a built-in. */
  audit(): void {
    if (this.isUsable) this.send(["audit"]);
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#context.answerer = undefined;
    this.#options.isolate.giveBack(this.#context, this.#overrun?.failure.cause?.kind === "overran");
    this.#options.onClose(this);
  }

  send(request: Request): Reply {
    return this.#exchange(Operation.Request, this.encode(request)) as Reply;
  }

  protected encode(request: Request): string {
    return encode(request);
  }

  /** Throws if the reply is malformed. */
  protected decode(raw: Reply): Reply {
    return decodeReply(raw);
  }

  /** Set where the guest may call a grader's function. An empty answer says that it named none. */
  protected answerCallback?(text: string): string;

  protected signal(message: number): unknown {
    return this.#exchange(Operation.Signal, message);
  }

  protected share(memory: SharedArrayBuffer): void {
    this.#context.share(memory);
  }

  protected get isUsable(): boolean {
    return !this.#overrun && !this.#closed && !this.#context.isGone;
  }

  /** One call, timers and all, under the limits. A signal gives a value, and a request a Reply. */
  #exchange(operation: Operation, argument: string | number): unknown {
    if (this.#overrun) throw this.#overrun;
    if (this.#closed) throw new Error("This sandbox was used after it was closed.");
    let result: Reply | number | undefined;
    try {
      if (this.#meter.start()) {
        const answer = this.#dispatch(operation, argument);
        result =
          operation === Operation.Signal && typeof answer === "number"
            ? answer
            : this.#await(answer);
      }
    } catch (error) {
      this.#endCall();
      throw error;
    }
    this.#endCall();
    if (typeof result === "number") return result;
    const reply = this.#decoded(result!);
    return operation === Operation.Request ? reply : reply.value;
  }

  /** A reply is decoded after its call has ended, so that the student is not charged for the time. */
  #decoded(raw: Reply): Reply {
    try {
      return this.decode(raw);
    } catch {
      throw this.fault(explain.TAMPERED, { kind: "broke" });
    }
  }

  /** Throws for an overrun, an exit or a fault of ours, even if the student's code caught the error. */
  #endCall(): void {
    this.#meter.stop();
    const { overrun } = this.#meter;
    const exit = this.#exit;
    this.#exit = undefined;
    if (overrun) {
      const { modules, metering } = this.#options;
      const failure = explainOverrun(overrun, modules, {
        seconds: this.#meter.limitMs / 1000,
        fullSeconds: this.#meter.fullMs / 1000,
        sandboxSeconds: metering.sandboxMs / 1000,
        memoryMb: metering.limits.memoryMb,
      });
      const event = { kind: "overran", of: overrun.of } as const;
      throw (this.#overrun ??= this.fault(failure, event, this.#loading && overrun.of === "call"));
    }
    if (this.#ownErrors.length > 0) throw this.#ownErrors.splice(0)[0];
    if (!exit) return;
    const failure = explain.explainExit(exit.code, exit.stack, this.#options.modules);
    throw this.fault(failure, { kind: "exited", code: exit.code });
  }

  #dispatch(operation: Operation, argument: string | number): unknown {
    const { patienceMs } = this.#meter;
    const start = patienceMs ? performance.now() : 0;
    try {
      return this.#context.dispatch(operation, argument, patienceMs);
    } catch (error) {
      const { name = "", stack = "" } = error instanceof Error ? error : {};
      if (this.#context.isGone) this.#meter.noteOutOfMemory();
      else if (patienceMs && performance.now() - start >= patienceMs - 1)
        this.#meter.noteInterruption(String(stack), patienceMs);
      // The runtime catches every throw, so any other is a rejected promise that nothing handled.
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
          throw this.fault(failure, { kind: rule === "tampered" ? "tampered" : "broke" });
        }
        case "garbled":
          throw this.fault(explain.TAMPERED, { kind: "broke" });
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
    const { modules, data } = this.#options;
    switch (question) {
      case "module":
        return JSON.stringify(serveModule(content as ModuleId, modules, this.#context));
      case "loops":
        return this.#meter.mustHalt(readSightings(content)) ? "halt" : "";
      case "stuck": {
        const [course, offset, numbers = "", ...id] = content.split(" ");
        if (!this.#exit)
          this.#meter.noteStuck(
            [id.join(" "), Number(offset) || 0, 0],
            course as Course,
            numbers.split(",").filter(Boolean).map(Number),
          );
        return "";
      }
      case "timeout":
        if (this.timeFor) this.#meter.allow(this.timeFor(Number(content)));
        return "";
      case "callback":
        return this.#ownErrors.length > 0 || this.#exit || this.#meter.overrun
          ? ""
          : (this.answerCallback?.(content) ?? "");
      case "statement":
        this.onStatement?.(content.slice(content.indexOf(" ") + 1) as ModuleId, parseInt(content));
        return "";
      case "label":
        this.labels.hear(content);
        return "";
      case "notice":
        return this.onNotice?.(content) ?? "";
      case "printed":
        this.#notePrinted(content);
        return "";
      case "errors":
      case "file":
        if (!this.#exit) this.report.hear(question, content);
        return "";
      case "data files":
        return JSON.stringify([...Object.keys(data), ...gradedFolders(modules)]);
      case "exit":
        this.#exit ??= { code: parseInt(content) & 255, stack: content.slice(0, 2_000) };
        this.#meter.halt();
        return "";
      case "data text":
        return Buffer.from(this.#answer("data", content), "base64").toString();
      case "data":
        return Object.hasOwn(data, content) ? data[content]! : "";
    }
  }

  #notePrinted(text: string): void {
    if (this.#exit) return;
    this.printed = (this.printed + text).slice(0, JUDGED_PRINT_LIMIT);
  }

  #threw(thrown: Thrown, stack: string): StudentFault {
    if (V8_ERRORS.bufferTooLarge.test(thrown.message)) this.#meter.noteOutOfMemory();
    const { modules, data } = this.#options;
    const failure = explain.explainThrow(thrown, stack, { modules, labels: this.labels });
    if (V8_ERRORS.noSuchFile.test(thrown.message))
      failure.reason += explain.filesThatExist(Object.keys(data));
    return this.fault(failure, { kind: "threw", thrown, stack });
  }

  fault(failure: Failure, event: FaultEvent, whileLoading = this.#loading): StudentFault {
    return new StudentFault(failure, this.#options.entrant, event, whileLoading);
  }
}
