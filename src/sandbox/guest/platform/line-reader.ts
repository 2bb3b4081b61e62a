import { addTask } from "gradebox:runtime";
import EventEmitter from "node:events";
import type { Readable, Writable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { nodeError } from "./errors.js";

export interface Options {
  input: Readable;
  output?: Writable;
  prompt?: string;
  signal?: AbortSignal;
}

/** Readline's Interface, for an input that is not a terminal. */
export class LineReader extends EventEmitter {
  readonly input: Readable;
  readonly output: Writable | undefined;
  readonly terminal = false;
  closed = false;
  paused = false;
  #prompt: string;
  #answer: ((line: string) => void) | undefined;
  readonly #decoder = new StringDecoder();
  #lines: string[] = [];
  #taken = 0;
  #unfinished = "";
  #endsInReturn = false;
  #hasEnded = false;
  #isWaiting = false;
  #iterator: AsyncIterator<string> | undefined;

  constructor(given: Options | Readable, output?: Writable) {
    super();
    const options: Options = "input" in given ? given : { input: given, output };
    this.input = options.input;
    this.output = options.output;
    this.#prompt = options.prompt ?? "> ";
    const listeners = {
      data: (chunk: string | Buffer) => this.#receive(chunk),
      error: (error: Error) => this.emit("error", error),
      end: () => {
        if (this.#unfinished !== "") this.#lines.push(this.#unfinished);
        this.#hasEnded = true;
        this.#deliver();
      },
    };
    for (const [name, listener] of Object.entries(listeners)) {
      this.input.on(name, listener);
      this.once("close", () => this.input.removeListener(name, listener));
    }
    options.signal?.addEventListener("abort", () => this.close());
    this.input.resume();
  }

  #receive(chunk: string | Buffer): void {
    const text = typeof chunk === "string" ? chunk : this.#decoder.write(chunk);
    const lines = text.slice(this.#endsInReturn && text[0] === "\n" ? 1 : 0).split(/\r\n|\n|\r/);
    this.#endsInReturn = text.endsWith("\r");
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop()!;
    this.#lines = [...this.#lines.slice(this.#taken), ...lines];
    this.#taken = 0;
    this.#deliver();
  }

  #deliver(): void {
    while (!this.#isWaiting && this.#taken < this.#lines.length) {
      const [line, answer] = [this.#lines[this.#taken++]!, this.#answer];
      this.#answer = undefined;
      if (!answer) this.emit("line", line);
      else answer(line);
      if (answer && !this.#answer) this.#waitForQuestion();
    }
    if (this.#hasEnded && !this.#isWaiting) this.close();
  }

  /**
   * Node drops piped lines that come before `await` has led to the next question. Such a program
   * works at a terminal, where its author tried it, so the next line waits for one turn.
   */
  #waitForQuestion(): void {
    this.#isWaiting = true;
    addTask("io", () => {
      this.#isWaiting = false;
      this.#deliver();
    });
  }

  protected ask(query: string, answer: (line: string) => void, signal?: AbortSignal): void {
    if (this.closed) throw nodeError(Error, "ERR_USE_AFTER_CLOSE", "readline was closed");
    if (signal?.aborted) return;
    signal?.addEventListener("abort", () => this.#answer === answer && (this.#answer = undefined));
    this.#answer ??= answer;
    this.resume().output?.write(query);
  }

  prompt(): void {
    this.resume().output?.write(this.#prompt);
  }

  getPrompt(): string {
    return this.#prompt;
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  write(text: string): void {
    this.resume().#receive(text);
  }

  pause(): this {
    if (this.paused) return this;
    this.input.pause();
    this.paused = true;
    this.emit("pause");
    return this;
  }

  resume(): this {
    if (!this.paused || this.closed) return this;
    this.input.resume();
    this.paused = false;
    this.emit("resume");
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.pause().closed = true;
    this.emit("close");
  }

  [Symbol.dispose](): void {
    this.close();
  }

  [Symbol.asyncIterator](): AsyncIterator<string> {
    if (this.#iterator) return this.#iterator;
    const events = EventEmitter.on(this, "line", { close: ["close"] });
    const lines = {
      next: () => events.next().then(({ value, done }) => ({ value: value?.[0], done })),
      return: () => events.return!(),
      [Symbol.asyncIterator]: () => lines,
    };
    return (this.#iterator = lines as AsyncIterator<string>);
  }
}
