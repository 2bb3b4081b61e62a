// The host's record of the values that stay in one sandbox, each with its stand-in.
import { SUBJECT_HANDLE } from "../guest/protocol.js";
import { liveOf, markLive, type Live } from "../values/live.js";

/** More than a sandbox's memory can hold, so only a forged reply passes it. */
const MAX_HANDLES = 2_000_000;

export interface Handle extends Live {
  number: number;
  standIn: object;
  /** What callers of its methods were made so far. */
  methods?: Map<string, unknown>;
}

export class Handles {
  readonly #byNumber = new Map<number, Handle>();

  constructor(private readonly contentOf: (standIn: object) => unknown) {}

  /** The one stand-in for a number that the guest gave. It throws if that is none. */
  standIn(number: unknown, noun: string, make: () => object): object {
    if (
      typeof number !== "number" ||
      !Number.isInteger(number) ||
      number < 0 ||
      number >= MAX_HANDLES
    )
      throw new TypeError("Expected a handle");
    let handle = this.#byNumber.get(number);
    if (!handle) {
      const standIn = make();
      handle = { number, standIn, noun, isReceiver: false, content: () => this.contentOf(standIn) };
      markLive(standIn, handle);
      this.#byNumber.set(number, handle);
    }
    return handle.standIn;
  }

  /** Undefined for anything but a stand-in that this sandbox still holds. */
  find(value: unknown): Handle | undefined {
    const handle = liveOf(value) as Handle | undefined;
    return handle && this.#byNumber.get(handle.number) === handle ? handle : undefined;
  }

  require(standIn: unknown): Handle {
    const handle = this.find(standIn);
    if (handle) return handle;
    throw new Error(
      "An object of the student's can be used only in the run and the sandbox that it came from.",
    );
  }

  /** Lets go of all but the subject, as the guest does when an example begins. */
  reset(): void {
    const subject = this.#byNumber.get(SUBJECT_HANDLE);
    if (this.#byNumber.size === (subject ? 1 : 0)) return;
    this.#byNumber.clear();
    if (subject) this.#byNumber.set(SUBJECT_HANDLE, subject);
  }
}
