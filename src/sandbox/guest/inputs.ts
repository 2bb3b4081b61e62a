// What the host sends: data, our own values by handle, and the grader's functions and objects.
import { decode, type DecodeOptions } from "../values/decode.js";
import { hasPrinted, takePrinted } from "./console.js";
import { unguarded } from "./forbidden.js";
import { encodeResult, heldValue } from "./handles.js";
import { askHost } from "./host.js";
import {
  CallbackEnding,
  type CallbackEnd,
  type CallbackShape,
  type Key,
  type LentMember,
} from "./protocol.js";

const evaluate = eval;
const { parse } = JSON;
const { defineProperty, freeze, getOwnPropertyDescriptor, keys } = Object;
const { apply } = Reflect;
const { get, set } = Map.prototype;
const [RealMap, RealPromise, RealSymbol] = [Map, Promise, Symbol];
const { resolve, reject } = Promise;

interface Loan {
  id: number;
  standIn: object;
  /** An object's fields as they were sent. */
  fields: LentMember[];
}

/** Each by its id, and by its stand-in. */
let loans = new RealMap<number | object, Loan>();
let loanCount = 0;
let callbacksUnderWay = 0;
/** What the last request threw. A callback that made the request may let it through. */
let lastThrown: unknown;

export function resetInputs(): void {
  if (loanCount > 0) loans = new RealMap();
  loanCount = callbacksUnderWay = 0;
  lastThrown = undefined;
}

export function noteThrown(thrown: unknown): void {
  lastThrown = thrown;
}

/** The student's code is waiting for one of the grader's callbacks, so no promise can be awaited. */
export function isCallingBack(): boolean {
  return callbacksUnderWay > 0;
}

export function keyFrom(key: Key): string | symbol {
  return typeof key === "string" ? key : (RealSymbol[key[0] as "iterator"] as symbol);
}

function loanOf(key: unknown): Loan | undefined {
  return loanCount === 0 ? undefined : (apply(get, loans, [key]) as Loan | undefined);
}

function borrow(id: number, make: () => object): Loan {
  let loan = loanOf(id);
  if (loan) return loan;
  loan = { id, standIn: make(), fields: [] };
  loanCount++;
  apply(set, loans, [id, loan]);
  apply(set, loans, [loan.standIn, loan]);
  return loan;
}

/** For one of the grader's functions, or an object of theirs whose fields are as they came. */
export function encodeLent(value: object): string | undefined {
  const loan = loanOf(value);
  if (!loan) return undefined;
  if (typeof value === "object" && keys(value).length !== loan.fields.length) return undefined;
  for (let index = 0; index < loan.fields.length; index++) {
    const [key, , sent] = loan.fields[index]!;
    const now: unknown = getOwnPropertyDescriptor(value, keyFrom(key))?.value;
    if (now !== sent && now === now) return undefined;
  }
  return `{"lent":${loan.id}}`;
}

function errorFrom(name: string, message: string, fields: object): Error {
  const type = /^(Type|Range|Syntax|Reference)Error$/.test(name)
    ? globalThis[name as "Error"]
    : Error;
  const error = Object.assign(new type(message), fields);
  return error.name === name
    ? error
    : defineProperty(error, "name", { value: name, writable: true, configurable: true });
}

function callBack(
  { id, arity, usesThis }: CallbackShape,
  receiver: unknown,
  args: unknown[],
): unknown {
  const owner = loanOf(receiver);
  let text = `${id},${!usesThis ? "null" : owner ? `{"lent":${owner.id}}` : encodeResult(receiver)}`;
  for (let index = 0; index < args.length && index < arity; index++)
    text += `,${encodeResult(args[index])}`;
  if (hasPrinted()) askHost("printed", takePrinted());
  let answer: string;
  callbacksUnderWay++;
  try {
    answer = askHost("callback", `[${text}]`);
  } finally {
    callbacksUnderWay--;
  }
  if (answer === "") throw new Error("The check has ended.");
  const [ending, isPromise, value] = decodeInput(parse(answer)) as CallbackEnd;
  if (ending === CallbackEnding.Returned)
    return isPromise ? apply(resolve, RealPromise, [value]) : value;
  let thrown = ending === CallbackEnding.PassedOn ? lastThrown : value;
  if (ending === CallbackEnding.ThrewError)
    thrown = unguarded(() => errorFrom(...(value as [string, string, object])));
  if (isPromise) return apply(reject, RealPromise, [thrown]);
  throw thrown;
}

function callbackFor(shape: CallbackShape): object {
  const callback = function (this: unknown, ...args: unknown[]): unknown {
    return callBack(shape, this, args);
  };
  defineProperty(callback, "name", { value: shape.name });
  return defineProperty(callback, "length", { value: shape.length });
}

/** The same stand-in each time, with the fields that the grader's object has by now. */
function objectFor(id: number, members: LentMember[] | undefined): object {
  const loan = borrow(id, () => ({}));
  if (!members) return loan.standIn;
  for (const name of keys(loan.standIn)) delete (loan.standIn as Record<string, unknown>)[name];
  loan.fields = members.filter(([, role]) => role === "field");
  for (const [key, role, value, setter] of members) {
    const accessor = { get: value as () => unknown, set: setter as () => void };
    const access =
      role === "accessor" ? accessor : { value, writable: true, enumerable: role === "field" };
    defineProperty(loan.standIn, keyFrom(key), { ...access, configurable: true });
  }
  return loan.standIn;
}

function special(tag: string, content: unknown): unknown {
  if (tag === "handle") return heldValue(content as number);
  if (tag === "function") return evaluate(`(${content as string})`);
  if (tag === "callback")
    return borrow((content as CallbackShape).id, () => callbackFor(content as CallbackShape))
      .standIn;
  const [id, rest] = content as [number, never];
  return tag === "source" ? borrow(id, () => evaluate(`(${rest})`)).standIn : objectFor(id, rest);
}

const FROM_HOST: DecodeOptions = freeze({ special, onTangle: undefined });

export function decodeInput(json: unknown): unknown[] {
  return unguarded(() => decode(json, FROM_HOST)) as unknown[];
}
