import { PRINT_LIMIT } from "./limits.js";
import { Session, type LoadOptions, type Reply, type SessionOptions } from "./session.js";
import { encode } from "../values/encode.js";
import type { Export, Remote } from "./subject.js";
import type { CallRecord } from "./transcript.js";

/** A quick line to an adapter, for games that make thousands of calls. */
export interface Channel {
  /** Shared with the sandbox. Whatever is read from it must be validated. */
  memory: Int32Array;
  /** Calls the function that the adapter returned. An answer that is no number reads as NaN. */
  signal(message: number): number;
  /** The same call, for an answer of any kind. It is slower unless that is a number. */
  ask(message: number): unknown;
}

/** One export of a submission, loaded in a context of its own. Any call may throw StudentFault. */
export interface Sandbox<Type> {
  readonly subject: Remote<Type>;
  /** Calls the subject with shared memory of `length` integers and `args`. It must return a function. */
  connect(length: number, ...args: unknown[]): Channel;
  /** Reads a field or a getter of an object made with `new subject()`. */
  read(object: object, property: string): unknown;
  /** What the code has printed since this was last asked. */
  takePrinted(): string;
  close(): void;
}

/** Gives a wrong reply in place of the one that `ask` fetches. A tally's value is its rows. */
export type Distortion = (ask: () => Reply, session: Session, isTally: boolean) => Reply;

function sourceOf(argument: object): string {
  const source = String(argument);
  // fast-check's functions describe themselves with text that is not their code.
  if (!Object.hasOwn(argument, "toString") && !source.endsWith("{ [native code] }")) return source;
  throw new Error(
    "A function passed as an argument travels as its source text, and a built-in, a bound function " +
      "or one from fc.func has none. Write it out, as in fc.constantFrom((n) => Math.abs(n), (n) => -n).",
  );
}

/** A Sandbox, with the further controls that the kinds of check need. */
export class OpenSandbox<Type> implements Sandbox<Type> {
  readonly subject: Remote<Type>;
  /** Calls are noted here while it is set. */
  transcript: CallRecord[] | undefined;
  /** Changes each reply, to find out whether a check would notice. */
  distort: Distortion | undefined;
  readonly #session: Session;
  readonly #handles = new Map<object, number>();
  #printLimit = PRINT_LIMIT;

  constructor(
    readonly source: Export<Type>,
    options: SessionOptions,
  ) {
    this.#session = new Session(options);
    const call = (args: unknown[]): unknown =>
      source.kind === "class" ? this.construct(args) : this.call(args).value;
    // A plain function can be called with `new` as well, and then yields the object it returns.
    this.subject = function (...args: unknown[]) {
      return call(args);
    } as unknown as Remote<Type>;
  }

  load(options: LoadOptions): void {
    this.#session.load(options);
  }

  /** Starts a new example: `Math.random` restarts from `seed`, and printing is allowed afresh. */
  begin(seed: number | null, printLimit = this.#printLimit): void {
    this.#printLimit = printLimit;
    this.#session.request(`["begin",${seed},${printLimit}]`);
    this.#session.printed = "";
  }

  call(args: unknown[], reportArguments = false): Reply {
    return this.#send({ member: "", args }, `["call",${this.#encode(args)},${reportArguments}]`);
  }

  construct(args: unknown[]): object {
    const object = this.#handles.size;
    const request = `["construct",${this.#encode(args)}]`;
    this.transcript?.push({ member: "new", object, args });
    const build = (): Reply => this.#session.request(request);
    if (this.distort) this.distort(build, this.#session, false);
    else build();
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
    const object = this.#handles.get(remote);
    const request = `["method",${this.#encode(args)},${object},${JSON.stringify(member)}]`;
    return this.#send({ member, object, args }, request).value;
  }

  read(remote: object, member: string): unknown {
    const object = this.#handles.get(remote);
    if (object === undefined)
      throw new Error("read() takes an object made with this sandbox's subject");
    return this.#send({ member, object, args: null }, JSON.stringify(["read", object, member]))
      .value;
  }

  /** Calls the function `draws` times. The answer should pair each distinct result with its count. */
  tally(args: unknown[], draws: number): unknown {
    return this.#send({ member: "", args }, `["tally",${this.#encode(args)},${draws}]`).value;
  }

  connect(length: number, ...args: unknown[]): Channel {
    const buffer = new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT);
    const session = this.#session;
    session.share(buffer);
    session.request(`["connect",${this.#encode(args)}]`);
    const { distort } = this;
    const ask = (message: number): unknown =>
      distort
        ? distort(() => ({ value: session.ask(message), args: null }), session, false).value
        : session.ask(message);
    const signal = (message: number): number => {
      const answer = ask(message);
      return typeof answer === "number" ? answer : NaN;
    };
    return { memory: new Int32Array(buffer), signal, ask };
  }

  get printed(): string {
    return this.#session.printed;
  }

  takePrinted(): string {
    const { printed, isUsable } = this.#session;
    this.#session.printed = "";
    if (printed !== "" && isUsable) this.begin(null);
    return printed;
  }

  /** Throws if the code has replaced a built-in. */
  audit(): void {
    this.#session.audit();
  }

  close(): void {
    this.#session.close();
  }

  #send(record: CallRecord, request: string): Reply {
    this.transcript?.push(record);
    const session = this.#session;
    const reply = this.distort
      ? this.distort(() => session.request(request), session, request.startsWith('["tally"'))
      : session.request(request);
    record.outcome = reply;
    return reply;
  }

  readonly #encodeSpecial = (value: object): string | undefined => {
    if (typeof value === "function") return `{"function":${JSON.stringify(sourceOf(value))}}`;
    const handle = this.#handles.get(value);
    return handle === undefined ? undefined : `{"handle":${handle}}`;
  };

  #encode(args: unknown[]): string {
    return args.length === 0 ? "[]" : encode(args, this.#encodeSpecial);
  }
}
