// How functions and live objects cross one sandbox's wall, in both directions.
import { Holding } from "../guest/protocol.js";
import type { DecodeOptions } from "../values/decode.js";
import { encode, type EncodeOptions } from "../values/encode.js";
import { liveOf } from "../values/live.js";
import { sourceOf, traitsOf } from "./function-source.js";
import type { Handles } from "./handles.js";
import { Loans } from "./loans.js";
import { createStandIn, isHandleKind, type Forwarding } from "./stand-in.js";

/** For the verbs that call with generated data, in which nothing calls back. */
export const AS_SOURCE: EncodeOptions = {
  special: (value) =>
    typeof value === "function" ? `{"function":${JSON.stringify(sourceOf(value))}}` : undefined,
};

export class Crossing {
  readonly loans = new Loans((value) => this.#encodeSpecial(value));
  readonly #encoding: EncodeOptions = { special: (value) => this.#encodeSpecial(value) };

  constructor(
    private readonly holding: Holding,
    private readonly handles: Handles,
    private readonly forwarding: Forwarding,
    /** Is told of each callback that is sent. */
    private readonly onCallback: (callable: object) => void,
  ) {}

  encode(value: unknown): string {
    this.loans.beginRequest();
    return encode(value, this.holding === Holding.Nothing ? AS_SOURCE : this.#encoding);
  }

  /** Throws on anything that this sandbox's guest had no reason to send. */
  readonly decodeSpecial: NonNullable<DecodeOptions["special"]> = (tag, content) => {
    if (tag === "lent") return this.loans.byId(content);
    const [number, kind, className] = content as unknown[];
    if (tag !== "live" || this.holding === Holding.Nothing || !isHandleKind(kind))
      throw new TypeError(`Unknown tag ${tag}`);
    const isNamed =
      kind !== "function" &&
      typeof className === "string" &&
      /^[A-Za-z_$][\w$]{0,39}$/.test(className);
    const noun = isNamed ? className : kind === "function" ? "fn" : kind;
    return this.handles.standIn(number, noun, () => createStandIn(kind, this.forwarding));
  };

  #encodeSpecial(value: object): string | undefined {
    if (liveOf(value)) return `{"handle":${this.handles.require(value).number}}`;
    if (typeof value === "function") {
      if (!traitsOf(value).isSelfContained) this.onCallback(value);
      return this.loans.encodeFunction(value);
    }
    // In a game, the methods of the referee's own board must stay out of a player's reach.
    return this.holding === Holding.Everything && !Array.isArray(value)
      ? this.loans.encodeObject(value)
      : undefined;
  }
}
