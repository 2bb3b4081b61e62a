import type { Word } from "../values/word.js";

// Signatures are matched with `any`, because `unknown` parameters would match no real function.
/* eslint-disable @typescript-eslint/no-explicit-any */
export type AnyFunction = (...args: any[]) => any;
export type AnyClass = new (...args: any[]) => object;
/* eslint-enable @typescript-eslint/no-explicit-any */

export interface SubjectOptions {
  /** The part that its checks belong to. The export's name, unless given. */
  part?: string;
  /**
   * An adapter as "file.function", from the grader's `adapters` folder. It runs in the sandbox,
   * takes the student's export, and returns the function or class that checks then call.
   * If it throws for a method that is absent, an error's field `missingMethod` gives the name.
   */
  through?: string;
  /** Other values for a provided module's exports: `{ rules: { SIZE: 7 } }`. */
  constants?: Record<string, Record<string, unknown>>;
  /**
   * For a provided module, an adapter that takes its exports and returns those that it replaces:
   * `{ clock: "fakes.stoppedClock" }`.
   */
  providedThrough?: Record<string, string>;
  /** Functions that this one may call. It also passes if it is right with ours in their place. */
  leansOn?: Export[];
}

/** Names an export of one of the student's files. */
export interface Export<Type = unknown> {
  readonly file: string;
  readonly name: string;
  readonly kind: "function" | "class";
  readonly options: SubjectOptions;
  /** How a call reads in a failure. `member` is a method's name, "new", or "" for a function. */
  showCall(member: string, args: unknown[]): string;
  /** Carries the type, and is never set. */
  readonly type?: Type;
}

/** What a call into the sandbox gives back. A promise is awaited there. */
export type Result<Callable extends AnyFunction> = Awaited<ReturnType<Callable>>;

/** No type but `any` fits this. */
type OnlyAny = { readonly isAny: unique symbol };
type Waiting = (...args: never[]) => PromiseLike<unknown> | AsyncIterable<unknown>;
type WaitingNames<Type> = {
  [Name in keyof Type]: Type[Name] extends Waiting ? Name : never;
}[keyof Type];

type Forwarded<Callable> = Callable extends AnyFunction
  ? (...args: Parameters<Callable>) => Held<Result<Callable>>
  : never;

/** An object of the student's, whose async methods give their results at once. */
export type RemoteObject<Instance> = {
  [Name in keyof Instance as Instance[Name] extends Waiting ? Name : never]: Forwarded<
    Instance[Name]
  >;
} & Instance;

/** A result as a grader holds it: of the type that it had, but that every call is awaited. */
type Held<Type> = [Type] extends [OnlyAny]
  ? Type
  : Type extends Waiting
    ? Forwarded<Type> & Type
    : Type extends AsyncIterable<infer Item>
      ? Iterable<Item> & RemoteObject<Type>
      : Type extends readonly unknown[]
        ? Type
        : [NonNullable<WaitingNames<Type>>] extends [never]
          ? Type
          : RemoteObject<Type>;

/** A stand-in that forwards to the sandbox. Its results are typed as promised, not as checked. */
// Inferring the type anew lets a subject or a sandbox be cast to one of a wider or narrower type.
export type Remote<Type> = Type extends infer Same ? StandIn<Same> : never;

type StandIn<Type> = [Type] extends [OnlyAny]
  ? Type
  : Type extends AnyClass
    ? (new (...args: ConstructorParameters<Type>) => RemoteObject<InstanceType<Type>>) &
        RemoteObject<Pick<Type, keyof Type>>
    : Type extends AnyFunction
      ? Forwarded<Type> & Pick<Type, keyof Type>
      : Held<Type>;

/** An adapter's second argument. */
export interface AdapterTools {
  /** A value that equals the grader's `word(text)`, and that no student can make. */
  word(text: string): Word;
  /** Random numbers of the adapter's own, which leave the student's `Math.random` alone. */
  seededRandom(seed: number): () => number;
}
