// Whatever the guest says is untrusted, and is validated here.
import { decode } from "../values/decode.js";
import { MAX_ENCODED_LENGTH } from "../values/encode.js";
import type { Thrown } from "./fault.js";
import { Status, type Rule, type Sighting } from "./guest/protocol.js";

export interface Reply {
  value: unknown;
  /** The arguments as the call left them, when the request asked. */
  args: unknown;
}

export type Outcome = { printed: string } & (
  | ({ kind: "returned" } & Reply)
  | { kind: "pending" }
  | { kind: "threw"; thrown: Thrown; stack: string }
  | { kind: "broke"; rule: Rule; detail: string; stack: string }
  | { kind: "garbled" }
);

const GARBLED: Outcome = { kind: "garbled", printed: "" };
const MAX_ERROR_TEXT = 2_000;

export function readOutcome(answer: unknown): Outcome {
  if (typeof answer !== "string" || answer.length > 3 * MAX_ENCODED_LENGTH) return GARBLED;
  try {
    const [status, content, text, args] = JSON.parse(answer) as unknown[];
    const printed = typeof text === "string" ? text : "";
    if (status === Status.Returned)
      return { kind: "returned", value: decode(content), args: decode(args), printed };
    if (status === Status.Pending) return { kind: "pending", printed };
    const [first, second, stack] = threeTexts(content);
    return status === Status.Threw
      ? { kind: "threw", thrown: { name: first, message: second }, stack, printed }
      : { kind: "broke", rule: first as Rule, detail: second, stack, printed };
  } catch {
    return GARBLED;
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

function threeTexts(content: unknown): [string, string, string] {
  const isWellFormed =
    Array.isArray(content) && content.length === 3 && content.every((x) => typeof x === "string");
  if (!isWellFormed) throw new TypeError("Expected three texts");
  return content.map((text) => text.slice(0, MAX_ERROR_TEXT)) as [string, string, string];
}
