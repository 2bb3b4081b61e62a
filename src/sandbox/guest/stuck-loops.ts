// Watches one run of a loop for a turn that starts just as an earlier one did.
import { TURNS_BEFORE_LOOK, type LookPlan } from "../../base/node/loop-watch.js";
import { takePrinted } from "./console.js";
import { askHost } from "./host.js";
import { Contents, dataMember, glanceAt, refuse } from "./plain-data.js";
import type { Course } from "./protocol.js";

const { hasOwn, is } = Object;
/** Of all turns, this share is looked at. Longer circles are found as the loop goes on. */
const SHARE_WATCHED = 1 / 16;
const MOST_READINGS = 8;
const LONGEST_PAUSE = 2 ** 28;
/** Text that grows by this much a turn can reach V8's longest string before it fills the memory. */
const FAST_GROWTH = 8;

/** The methods of `console`, each with a way to ask whether it only prints just now. */
const printers = new WeakMap<object, () => boolean>();
// Bound now, since code that replaced these would be handed the map, which outlasts its load.
const keepPrinter = WeakMap.prototype.set.bind(printers);
const askOf = WeakMap.prototype.get.bind(printers) as (
  method: object,
) => (() => boolean) | undefined;

export function notePrinter(method: object, onlyPrints = (): boolean => true): void {
  keepPrinter(method, onlyPrints);
}

export class LoopWatch {
  #pause = TURNS_BEFORE_LOOK;
  /** Counts the turns that are watched in a row. */
  #turn = 0;
  #glance: unknown[] = [];
  #first: { list: unknown[]; turn: number; runaway: unknown; text: number } | undefined;
  #readings = 0;
  #self: object | undefined;

  constructor(
    private readonly module: string,
    private readonly plan: LookPlan,
  ) {}

  field(self: object, name: string): unknown {
    return self === globalThis ? refuse() : dataMember((this.#self = self), name);
  }

  global(name: string): unknown {
    return hasOwn(globalThis, name) ? dataMember(globalThis, name) : refuse();
  }

  /**
   * Takes the values at the start of a turn, and says how many turns to let pass before the next
   * look. A runaway counter must be past `bound`.
   */
  look(values: unknown[], printing: object[], bound: unknown): number {
    let isAlike = this.#turn++ > 0;
    for (let at = 0; at < this.plan.deciding; at++) {
      if (this.#turn === 1) this.#glance[at] = glanceAt(values[at]);
      else isAlike &&= is(this.#glance[at], glanceAt(values[at]));
    }
    if (isAlike) this.#compare(values, printing, bound);
    if (this.#turn < this.#pause * SHARE_WATCHED && this.#readings < MOST_READINGS) return 0;
    this.#turn = this.#readings = 0;
    this.#first = undefined;
    return this.#pause < LONGEST_PAUSE ? (this.#pause *= 4) : this.#pause;
  }

  #compare(values: unknown[], printing: object[], bound: unknown): void {
    const { offset, deciding, filled, called, named, mayCatch, runaway: counter } = this.plan;
    this.#readings++;
    const contents = new Contents(called);
    contents.add(values.slice(0, deciding));
    const list = contents.list.slice();
    // Under another name, an object that only collects results would decide after all.
    if (values.slice(deciding, deciding + filled).some((each) => contents.has(each))) refuse();
    contents.add(values.slice(deciding));
    if (contents.has(this.#self)) refuse();
    const runaway = counter && values[counter.at];
    if (counter && (typeof runaway !== "number" || typeof bound !== "number")) refuse();
    // A counter that has yet to pass its bound may still meet it. NaN never will.
    if (counter && counter.step * ((runaway as number) - (bound as number)) <= 0) return;
    if (!printing.every((method) => askOf(method)?.())) refuse();

    const text = contents.textLength;
    const first = (this.#first ??= { list, turn: this.#turn, runaway, text });
    const turns = this.#turn - first.turn;
    if (turns === 0 || list.length !== first.list.length) return;
    if (!list.every((each, at) => is(each, first.list[at]))) return;
    if (mayCatch && text - first.text >= FAST_GROWTH * turns) refuse();
    const course: Course = !is(runaway, first.runaway) ? "runaway" : turns > 1 ? "circle" : "still";
    askHost("printed", takePrinted());
    const simple = named.map((at) => values[at]).filter((each) => typeof each === "number");
    askHost("stuck", `${course} ${offset} ${simple.join()} ${this.module}`);
  }
}
