// Whatever the guest says is untrusted, and is validated here.
import { Status, type SandboxRule, type Sighting } from "../guest/protocol.js";
import { asTree } from "../values/clone.js";
import { decode, type DecodeOptions } from "../values/decode.js";
import { MAX_ENCODED_LENGTH } from "../values/encode.js";
import type { Thrown } from "./fault.js";

export interface Reply {
  value: unknown;
  /** The arguments as the call left them, when the request asked. */
  args: unknown;
  /** Where the two above had circles, which are cut so that a grader's loops end: the whole of them. */
  uncut?: Reply;
}

/** What a sandbox's replies may name besides data. */
interface Known {
  decodeSpecial: DecodeOptions["special"];
  loans: { byId(id: unknown): object };
}

/** The reply for comparing, which copes with circles. */
export function exactly(reply: Reply): Reply {
  return reply.uncut ?? reply;
}

/** Takes the parsed JSON of an outcome that returned, and throws if it is malformed. */
export function decodeReply({ value, args }: Reply, known?: Known): Reply {
  if (typeof value !== "object" && args === null) return { value, args };
  let isTangled = false;
  const options = { special: known?.decodeSpecial, onTangle: () => void (isTangled = true) };
  const reply = { value: decode(value, options), args: decode(args, options) };
  if (!isTangled) return reply;
  let cut: unknown[] | undefined;
  // Cut only for a predicate that asks, since a tree can be far larger than its graph.
  const part = (index: number): unknown =>
    (cut ??= [asTree(reply.value), asTree(reply.args)])[index];
  return {
    get value() {
      return part(0);
    },
    get args() {
      return part(1);
    },
    uncut: reply,
  };
}

export type CallOutcome = { printed: string } & (
  | ({ kind: "returned" } & Reply)
  | { kind: "pending" }
  | { kind: "threw"; thrown: Thrown; stack: string }
  | { kind: "broke"; rule: SandboxRule; detail: string; stack: string }
  | { kind: "garbled" }
);

const GARBLED: CallOutcome = { kind: "garbled", printed: "" };
const MAX_ERROR_TEXT = 2_000;

export function readOutcome(answer: unknown): CallOutcome {
  if (typeof answer !== "string" || answer.length > 3 * MAX_ENCODED_LENGTH) return GARBLED;
  try {
    const [status, content, text, args] = JSON.parse(answer) as unknown[];
    const printed = typeof text === "string" ? text : "";
    if (status === Status.Returned) return { kind: "returned", value: content, args, printed };
    if (status === Status.Pending) return { kind: "pending", printed };
    const [first, second, stack, missingMethod] = errorTexts(content);
    return status === Status.Threw
      ? { kind: "threw", thrown: { name: first, message: second, missingMethod }, stack, printed }
      : { kind: "broke", rule: first as SandboxRule, detail: second, stack, printed };
  } catch {
    return GARBLED;
  }
}

/** A call of one of the grader's functions, or undefined if the text is none. */
export function readCallback(
  text: string,
  known: Known,
): { callable: object; receiver: unknown; args: unknown[] } | undefined {
  if (text.length > 3 * MAX_ENCODED_LENGTH) return undefined;
  try {
    const [id, receiver, ...args] = decodeReply({ value: JSON.parse(text), args: null }, known)
      .value as unknown[];
    const callable = known.loans.byId(id);
    return typeof callable === "function" ? { callable, receiver, args } : undefined;
  } catch {
    return undefined;
  }
}

export function readSightings(text: string): Sighting[] {
  const isSighting = (each: unknown): each is Sighting =>
    Array.isArray(each) &&
    typeof each[0] === "string" &&
    each.slice(1).every(Number.isInteger) &&
    each.length === 3;
  try {
    return (JSON.parse(text) as unknown[]).filter(isSighting);
  } catch {
    return [];
  }
}

function errorTexts(content: unknown): [string, string, string, string?] {
  const isWellFormed =
    Array.isArray(content) && content.length >= 3 && content.every((x) => typeof x === "string");
  if (!isWellFormed) throw new TypeError("Expected the texts of an error");
  return content.map((text) => text.slice(0, MAX_ERROR_TEXT)) as [string, string, string];
}
