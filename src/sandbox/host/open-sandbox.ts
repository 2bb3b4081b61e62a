// Everything that a grader can do with a sandbox's subject, as requests that a transcript notes.
import type { Failure } from "../../base/failure.js";
import { Holding, type Key, type MemberRequest, type Request } from "../guest/protocol.js";
import { encode } from "../values/encode.js";
import { liveOf } from "../values/live.js";
import { USUAL_LOOK, type Look } from "../values/views.js";
import { Opaque } from "../values/word.js";
import { Connection, type ConnectionOptions } from "./connection.js";
import { AS_SOURCE, Crossing } from "./crossing.js";
import { StudentFault } from "./fault.js";
import { Handles } from "./handles.js";
import { decodeReply, exactly, readCallback, type Reply } from "./replies.js";
import { createMethodCaller } from "./stand-in.js";
import type { Export, Remote } from "./subject.js";
import type { CallRecord } from "./transcript.js";
import type { Channel, Sandbox } from "./types.js";

/** Gives a wrong reply in place of the one that `ask` fetches. A tally's value is its rows. */
export type Distortion = (ask: () => Reply, output: { printed: string }, isTally: boolean) => Reply;

/** In a row, how many values or reads it takes before a grader's loop is held never to end. */
const MAX_STEPS = { yielded: 110_000, read: 500_000 };
const ENDLESS: Failure = {
  reason:
    "Going through the result does not end. Look for an iterator that never finishes, or links that form a circle.",
  cause: { kind: "overran", of: "sandbox" },
};

export class OpenSandbox<Type> extends Connection implements Sandbox<Type> {
  /** Calls are noted here while it is set. */
  transcript: CallRecord[] | undefined;
  /** Changes each reply, to find out whether a check would notice. */
  distort: Distortion | undefined;
  private readonly crossing: Crossing;
  readonly #handles = new Handles((standIn) => this.#contentOf(standIn));
  /** Copies of live values, good until the student's code next runs. */
  readonly #contents = new Map<object, unknown>();
  #subject: { value: unknown } | undefined;
  #look = JSON.stringify(USUAL_LOOK);
  /** The share of MAX_STEPS that is used up. */
  #steps = 0;

  constructor(
    private readonly source: Export<Type>,
    private readonly holding: Holding,
    options: ConnectionOptions,
  ) {
    super(options);
    this.crossing = new Crossing(
      holding,
      this.#handles,
      {
        member: (standIn, key) => this.#member(standIn, key),
        apply: (standIn, receiver, args) => this.#apply(standIn, receiver, args),
        construct: (standIn, args) => this.#new(standIn, args),
        ask: (request) => this.#ask(request),
      },
      (callable) => this.#callOutOfTurn(callable),
    );
  }

  /** While replies are distorted, calls a callback once too often. A check that counts calls notices. */
  #callOutOfTurn(callable: object): void {
    if (this.distort) this.crossing.loans.call(callable, undefined, []);
  }

  get subject(): Remote<Type> {
    return (this.#subject ??= { value: this.#fetchSubject() }).value as Remote<Type>;
  }

  call(args: unknown[], reportArguments = false): Reply {
    return this.#noted({ action: "call", member: "", args }, ["call", args, reportArguments]);
  }

  construct(args: unknown[]): object {
    const record: CallRecord = { action: "new", member: "", args };
    const value = this.#undistorted(record, ["construct", args]);
    const remote: object = this.#handles.standIn(value, this.source.name, () =>
      createMethodCaller((name, methodArgs) => this.callMethod(remote, name, methodArgs).value),
    );
    record.outcome = { value: remote };
    return remote;
  }

  callMethod(target: object, member: Key, args: unknown[]): Reply {
    const { number } = this.#handles.require(target);
    const reply = this.#noted({ action: "call", target, member, args }, [
      "method",
      args,
      number,
      member,
    ]);
    return this.#noteReceiver(reply, target);
  }

  readMember(target: object, member: string): Reply {
    const request: Request = ["read", this.#handles.require(target).number, member, false];
    return this.#noted({ action: "read", target, member, args: [] }, request);
  }

  read(object: object, property: string): unknown {
    return liveOf(object)
      ? this.readMember(object, property).value
      : (object as Record<string, unknown>)[property];
  }

  /** Moves the sandbox's clock on, and runs the timers that fall due. */
  wait(milliseconds: number): void {
    this.#undistorted({ action: "wait", member: "", args: [milliseconds] }, ["wait", milliseconds]);
  }

  /** Says how far to look into the results of later calls. */
  lookWith(look: Look): void {
    if (JSON.stringify(look) !== this.#look) this.send(["look", look]);
    this.#look = JSON.stringify(look);
  }

  /** Calls the function `draws` times. The answer should pair each distinct result with its count. */
  tally(args: unknown[], draws: number): unknown {
    const request: Request = ["tally", encode(args, AS_SOURCE), draws];
    return this.#noted({ action: "call", member: "", args }, request).value;
  }

  connect(length: number, ...args: unknown[]): Channel {
    const buffer = new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT);
    this.share(buffer);
    this.send(["connect", args]);
    const quickly = (message: number): unknown => this.signal(message);
    const ask = this.distort
      ? (message: number) => this.#distorted(() => ({ value: quickly(message), args: null })).value
      : quickly;
    const signal = (message: number): number => {
      const answer = ask(message);
      return typeof answer === "number" ? answer : NaN;
    };
    return { memory: new Int32Array(buffer), signal, ask };
  }

  override begin(seed: number | null, printLimit?: number): void {
    if (seed !== null) {
      this.#handles.reset();
      this.#steps = 0;
      // A subject that is data is read afresh, as the grader may have changed its copy.
      if (typeof this.#subject?.value !== "function") this.#subject = undefined;
    }
    super.begin(seed, printLimit);
  }

  protected override encode(request: Request): string {
    return this.crossing.encode(request);
  }

  protected override decode(raw: Reply): Reply {
    return decodeReply(raw, this.crossing);
  }

  /** Runs the callback that the guest names, and says how it ended. Empty if it names none. */
  protected override answerCallback(text: string): string {
    const asked = readCallback(text, this.crossing);
    if (!asked) return "";
    const { callable, receiver } = asked;
    const args = asked.args.map((value) => this.#distorted(() => ({ value, args: null })).value);
    this.transcript?.push({
      action: "callback",
      member: (callable as () => void).name,
      args,
      outcome: { value: args },
    });
    this.#forgetContents();
    return this.crossing.encode(this.crossing.loans.call(callable, receiver, args));
  }

  #fetchSubject(): unknown {
    if (this.holding !== Holding.Everything) {
      const call = (args: unknown[]): unknown =>
        this.source.kind === "class" ? this.construct(args) : this.call(args).value;
      // A plain function can be called with `new` as well, and then yields the object it returns.
      return function (...args: unknown[]) {
        return call(args);
      };
    }
    const reply = this.send(["subject"]);
    const { value } = liveOf(reply.value) ? reply : this.#distorted(() => reply);
    const handle = this.#handles.find(value);
    if (handle) handle.name = this.source.name;
    if (typeof value !== "function")
      this.transcript?.push({ action: "subject", member: "", args: [], outcome: { value } });
    return value;
  }

  #member(target: object, member: Key): unknown {
    const handle = this.#handles.require(target);
    const name = JSON.stringify(member);
    if (handle.methods?.has(name)) return handle.methods.get(name);
    const record: CallRecord = { action: "read", target, member, args: [] };
    this.#note(record);
    const reply = this.send(["read", handle.number, member, true]);
    // A method is only named so far. The transcript gets its call.
    if (reply.args !== true) {
      const isKept = typeof reply.value === "function" || reply.value === undefined;
      return (record.outcome = isKept ? reply : this.#distorted(() => reply)).value;
    }
    if (this.transcript?.at(-1) === record) this.transcript.pop();
    const caller = (...args: unknown[]): unknown => this.callMethod(target, member, args).value;
    (handle.methods ??= new Map()).set(name, caller);
    return caller;
  }

  #apply(target: object, receiver: unknown, args: unknown[]): unknown {
    if (target === this.#subject?.value && this.source.kind === "class")
      return this.#new(target, args);
    const owner = liveOf(receiver) ? receiver : undefined;
    const record: CallRecord = { action: "call", target, member: "", args };
    const request: Request =
      target === this.#subject?.value && !owner
        ? ["call", args, false]
        : ["apply", target, owner, args];
    return this.#noteReceiver(this.#noted(record, request), owner).value;
  }

  #new(target: object, args: unknown[]): object {
    const record: CallRecord = { action: "new", target, member: "", args };
    const value = this.#undistorted(record, ["new", target, args]);
    const handle = this.#handles.find(value);
    if (handle && target === this.#subject?.value) handle.noun = this.source.name;
    record.outcome = { value };
    return Object(value) as object;
  }

  #ask(request: MemberRequest): unknown {
    const [action, target, member, value] = request as [string, object, Key, unknown];
    if (action === "write" || action === "delete")
      return this.#undistorted({ action, target, member, args: [value] }, request);
    if (action !== "instanceof") return this.#distorted(() => this.send(request)).value;
    return this.#noted({ action, target, member: "", args: [member] }, request).value;
  }

  #contentOf(standIn: object): unknown {
    const handle = this.#handles.find(standIn);
    if (!handle || !this.isUsable) return new Opaque(`the student's ${liveOf(standIn)!.noun}`);
    if (!this.#contents.has(standIn))
      this.#contents.set(
        standIn,
        exactly(this.#distorted(() => this.send(["content", handle.number]))).value,
      );
    return this.#contents.get(standIn);
  }

  #forgetContents(): void {
    if (this.#contents.size > 0) this.#contents.clear();
  }

  #noteReceiver(reply: Reply, receiver: unknown): Reply {
    const live = liveOf(exactly(reply).value);
    if (live) live.isReceiver = reply.value === receiver;
    return reply;
  }

  #note(record: CallRecord): void {
    this.transcript?.push(record);
    this.#forgetContents();
    if (this.holding !== Holding.Everything) return;
    if (record.action === "read") this.#steps += 1 / MAX_STEPS.read;
    else if (record.member === "next") this.#steps += 1 / MAX_STEPS.yielded;
    else this.#steps = 0;
    if (this.#steps > 1) throw this.fault(ENDLESS, { kind: "overran", of: "sandbox" });
  }

  #noted(record: CallRecord, request: Request): Reply {
    this.#note(record);
    const reply = (record.outcome = this.#distorted(
      () => this.#sendFor(record, request),
      request[0] === "tally",
    ));
    this.#forgetContents();
    return reply;
  }

  /** Sends a request whose value is no answer of the student's. Only an error from it is distorted. */
  #undistorted(record: CallRecord, request: Request): unknown {
    this.#note(record);
    let value: unknown;
    this.#distorted(() => ({ value: (value = this.#sendFor(record, request).value), args: null }));
    record.outcome = { value: undefined };
    return value;
  }

  /** Sends a request, and names the method in any fault that comes of it. */
  #sendFor({ action, target, member }: CallRecord, request: Request): Reply {
    try {
      return this.send(request);
    } catch (error) {
      if (!(error instanceof StudentFault)) throw error;
      if (action === "new") error.method ??= "the constructor";
      else if (member && typeof member === "string") error.method ??= member;
      else if (action === "call" && !target) error.method ??= this.source.name;
      throw error;
    }
  }

  #distorted(ask: () => Reply, isTally = false): Reply {
    return this.distort ? this.distort(ask, this, isTally) : ask();
  }
}
