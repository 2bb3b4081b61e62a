import { JUDGED_PRINT_LIMIT } from "./limits.js";

const MOST_FILES = 1_000;

/** What the guest says of a whole program beside its output. It is untrusted, and so is bounded. */
export class ProgramReport {
  errors = "";
  /** By index among the files that were asked for. Null for one that is not there. */
  readonly #files = new Map<number, string | null>();

  hear(question: "errors" | "file", content: string): void {
    if (question === "errors") {
      this.errors = (this.errors + content).slice(0, JUDGED_PRINT_LIMIT);
      return;
    }
    const start = content.indexOf("\n") + 1;
    const text = start === 0 ? null : content.slice(start, start + JUDGED_PRINT_LIMIT);
    if (this.#files.size < MOST_FILES) this.#files.set(parseInt(content), text);
  }

  /** A program that touched no file reports none, and they are then as `data` gave them. */
  filesAt(paths: string[], data: Record<string, string>): Record<string, string | null> {
    const before = (path: string): string | null =>
      Object.hasOwn(data, path)
        ? Buffer.from(data[path]!, "base64").toString().slice(0, JUDGED_PRINT_LIMIT)
        : null;
    return Object.fromEntries(
      paths.map((path, index) => [
        path,
        this.#files.has(index) ? this.#files.get(index)! : before(path),
      ]),
    );
  }
}
