import { addTask, cancelTask, holdTask, type LoopTask } from "gradebox:runtime";
import { requireType } from "../errors.js";
import { load, PROMISIFY, withLazy } from "../lazy.js";

type Callback = (...args: unknown[]) => void;

const MAX_WAIT = 2 ** 31 - 1;
/** The timers that a program has turned into numbers, which `clearTimeout` also takes. */
const numbered = new Map<number, Timeout>();
let lastNumber = 0;

class Timeout {
  readonly #fire: () => void;
  readonly #wait: number;
  #task: LoopTask;
  #isCleared = false;
  #number = 0;

  constructor(callback: Callback, wait: unknown, args: unknown[], repeats: boolean) {
    requireType(callback, "callback", "function");
    const asked = Number(wait);
    this.#wait = asked >= 1 && asked <= MAX_WAIT ? asked | 0 : 1;
    this.#fire = () => {
      try {
        Reflect.apply(callback, this, args);
      } finally {
        if (repeats) this.refresh();
      }
    };
    this.#task = addTask("timer", this.#fire, this.#wait);
  }

  refresh(): this {
    if (this.#isCleared) return this;
    const { isHeld } = this.#task;
    cancelTask(this.#task);
    holdTask((this.#task = addTask("timer", this.#fire, this.#wait)), isHeld);
    return this;
  }

  close(): this {
    this.#isCleared = true;
    cancelTask(this.#task);
    if (this.#number) numbered.delete(this.#number);
    return this;
  }

  ref(): this {
    holdTask(this.#task, true);
    return this;
  }

  unref(): this {
    holdTask(this.#task, false);
    return this;
  }

  hasRef(): boolean {
    return this.#task.isHeld;
  }

  [Symbol.toPrimitive](): number {
    numbered.set((this.#number ||= ++lastNumber), this);
    return this.#number;
  }

  [Symbol.dispose](): void {
    this.close();
  }
}

class Immediate {
  readonly #task: LoopTask;

  constructor(callback: Callback, args: unknown[]) {
    requireType(callback, "callback", "function");
    this.#task = addTask("immediate", () => Reflect.apply(callback, this, args));
  }

  ref(): this {
    holdTask(this.#task, true);
    return this;
  }

  unref(): this {
    holdTask(this.#task, false);
    return this;
  }

  hasRef(): boolean {
    return this.#task.isWaiting && this.#task.isHeld;
  }

  [Symbol.dispose](): void {
    cancelTask(this.#task);
  }
}

function clearTimeout(timer: unknown): void {
  if (timer instanceof Timeout) timer.close();
  else if (typeof timer === "number" || typeof timer === "string") numbered.get(+timer)?.close();
}

const timers = {
  setTimeout: (run: Callback, wait: unknown, ...args: unknown[]) =>
    new Timeout(run, wait, args, false),
  setInterval: (run: Callback, wait: unknown, ...args: unknown[]) =>
    new Timeout(run, wait, args, true),
  setImmediate: (run: Callback, ...args: unknown[]) => new Immediate(run, args),
  clearTimeout,
  clearInterval: (timer: unknown) => clearTimeout(timer),
  clearImmediate(immediate: unknown): void {
    if (immediate instanceof Immediate) immediate[Symbol.dispose]();
  },
};

for (const name of ["setTimeout", "setImmediate"] as const) {
  Object.defineProperty(timers[name], PROMISIFY, { get: () => load("node:timers/promises")[name] });
}

export default withLazy(timers, { promises: () => load("node:timers/promises") });
