import type { Cause } from "../../base/failure.js";

const MOST_LABELS = 100;
/** Messages reach the host cut to various lengths, all of them longer than this. */
const KEY_LENGTH = 500;

/** What the guest has said of the errors that the sandbox itself threw. It is untrusted, and bounded. */
export class ErrorLabels {
  readonly #byMessage = new Map<string, Cause>();

  hear(content: string): void {
    const [kind, name = "", message = ""] = content.split("\0", 3);
    const brief = name.slice(0, 100);
    if (this.#byMessage.size >= MOST_LABELS) this.#byMessage.clear();
    this.#byMessage.set(
      message.slice(0, KEY_LENGTH),
      kind === "unsupported"
        ? { kind, feature: brief }
        : { kind: "unresolved-import", specifier: brief },
    );
  }

  causeOf(message: string): Cause | undefined {
    return this.#byMessage.get(message.slice(0, KEY_LENGTH));
  }
}
