// What graders see of the sandbox.
import type { Failure } from "../../base/failure.js";
import type { StudentFault } from "./fault.js";
import type { Export, Remote } from "./subject.js";

/** A quick line to an adapter, for games that make thousands of calls. */
export interface Channel {
  /** Shared with the sandbox. Whatever is read from it must be validated. */
  memory: Int32Array;
  /** Calls the function that the adapter returned. An answer that is no number reads as NaN. */
  signal(message: number): number;
  /** The same call, for an answer of any kind. It is slower unless that is a number. */
  ask(message: number): unknown;
}

/** One export of a submission, freshly loaded. Any call may throw StudentFault. */
export interface Sandbox<Type> {
  readonly subject: Remote<Type>;
  /** Calls the subject with shared memory of `length` integers and `args`. It must return a function. */
  connect(length: number, ...args: unknown[]): Channel;
  /** Reads a field or a getter of an object made with `new subject()`. */
  read(object: object, property: string): unknown;
  /** What the code has printed since this was last asked. */
  takePrinted(): string;
  /** Throws StudentFault if the code has replaced a built-in, and so may have misled an adapter. */
  audit(): void;
  close(): void;
}

export interface OpenOptions {
  /** Seeds the sandbox's `Math.random`. Derive it, so that it reveals no other stream. */
  seed: number;
  /** CPU time for all calls into this sandbox together. */
  cpuSeconds?: number;
  /** Objects stay in the sandbox as in a `scenario`. Otherwise only functions and iterators do. */
  live?: boolean;
}

/** A submission that can be run: a student's, or one of the assignment's own players. */
export interface Entrant {
  /** Loads an export afresh, with nothing left of any earlier load, or throws StudentFault. */
  open<Type>(subject: Export<Type>, options: OpenOptions): Sandbox<Type>;
  /** An error to throw when this entrant breaks a rule. In a tournament it forfeits the game. */
  fault(failure: Failure | string): StudentFault;
}
