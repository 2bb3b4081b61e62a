import { withMissing } from "gradebox:runtime";
import { abortError } from "../errors.js";
import { LineReader } from "../line-reader.js";

class Interface extends LineReader {
  question(query: string, { signal }: { signal?: AbortSignal } = {}): Promise<string> {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) throw abortError(signal);
      signal?.addEventListener("abort", () => reject(abortError(signal)));
      this.ask(query, resolve, signal);
    });
  }
}

const readline = {
  Interface,
  createInterface: (...args: ConstructorParameters<typeof Interface>) => new Interface(...args),
};

export default withMissing("readline/promises", readline, {
  'Use cursorTo and clearLine from "node:readline".': "Readline",
});
