// Node's event loop, on the sandbox's clock. The engine runs promise callbacks only when the guest
// returns to the host, so the host asks for one task at a time.
import { currentTime, jumpTo, readClock } from "./clock.js";
import { TimerHeap, type Timed } from "./timer-heap.js";

/** In the order of one turn of the loop. An "io" task is the answer of a file or of stdin. */
export type Phase = "timer" | "io" | "immediate";

export interface LoopTask extends Timed {
  phase: Phase;
  run: () => void;
  isWaiting: boolean;
  /** Whether it keeps a program alive, as Node's `ref` and `unref` say. */
  isHeld: boolean;
}

type Link<Item> = { item: Item; next: Link<Item> | undefined };

class Queue<Item> {
  #head: Link<Item> | undefined;
  #tail: Link<Item> | undefined;

  get first(): Item | undefined {
    return this.#head?.item;
  }

  add(item: Item): void {
    const link = { item, next: undefined };
    if (this.#head) this.#tail = this.#tail!.next = link;
    else this.#tail = this.#head = link;
  }

  take(): Item {
    const { item, next } = this.#head!;
    this.#head = next;
    return item;
  }
}

class Loop {
  readonly timers = new TimerHeap<LoopTask>();
  readonly io = new Queue<LoopTask>();
  readonly immediate = new Queue<LoopTask>();
  readonly ticks = new Queue<() => void>();
  phase: Phase = "io";
  /** When this turn began. Timers that are due later wait for another. */
  turnTime = 0;
  /** The last task added before this phase began. Later ones wait for another turn. */
  phaseEnd = 0;
  added = 0;
  held = 0;
  /** Says whether it dealt with an error that a task threw. */
  onUncaught: ((error: unknown) => boolean) | undefined;
  /** The test harness's handler, which takes the place of `onUncaught`. */
  onUncaughtInTest: ((error: unknown) => boolean) | undefined;
}

let loop = new Loop();

export function resetLoop(): void {
  loop = new Loop();
}

export function addTask(phase: Phase, run: () => void, wait = 0): LoopTask {
  const due = currentTime() + wait;
  const task = { phase, run, due, order: ++loop.added, place: 0, isWaiting: true, isHeld: true };
  loop.held++;
  (phase === "timer" ? loop.timers : loop[phase]).add(task);
  return task;
}

export function holdTask(task: LoopTask, isHeld: boolean): void {
  if (task.isWaiting && task.isHeld !== isHeld) loop.held += isHeld ? 1 : -1;
  task.isHeld = isHeld;
}

export function cancelTask(task: LoopTask): void {
  if (!task.isWaiting) return;
  task.isWaiting = false;
  if (task.isHeld) loop.held--;
  if (task.phase === "timer") loop.timers.remove(task);
}

export function addTick(run: () => void): void {
  loop.ticks.add(run);
}

export function catchUncaught(handler: (error: unknown) => boolean): void {
  loop.onUncaught = handler;
}

export function catchUncaughtInTest(handler: (error: unknown) => boolean): void {
  loop.onUncaughtInTest = handler;
}

function attempt(run: () => void): void {
  try {
    run();
  } catch (error) {
    const onUncaught = loop.onUncaughtInTest ?? loop.onUncaught;
    if (!onUncaught?.(error)) throw error;
  }
}

/** Runs the callbacks of `process.nextTick`, and says whether there were any. */
export function runTicks(): boolean {
  if (!loop.ticks.first) return false;
  while (loop.ticks.first) attempt(loop.ticks.take());
  return true;
}

function nextInPhase(): LoopTask | undefined {
  if (loop.phase === "timer") {
    const { first } = loop.timers;
    return first && first.due <= loop.turnTime ? first : undefined;
  }
  const queue = loop[loop.phase];
  while (queue.first && queue.first.order <= loop.phaseEnd) {
    const task = queue.take();
    if (task.isWaiting) return task;
  }
  return undefined;
}

/** Says whether there is anything left to do. */
function beginNextPhase(): boolean {
  loop.phaseEnd = loop.added;
  if (loop.phase !== "immediate") {
    loop.phase = loop.phase === "timer" ? "io" : "immediate";
    return true;
  }
  // A busy turn counts as a reading, so that a chain of immediates cannot hold off a timer for ever.
  if (loop.io.first || loop.immediate.first) readClock();
  else if (loop.timers.first) jumpTo(loop.timers.first.due);
  else return false;
  loop.phase = "timer";
  loop.turnTime = currentTime();
  return true;
}

/** Runs what Node would run next, and says whether there was anything. */
export function runNextTask(): boolean {
  if (runTicks()) return true;
  let task: LoopTask | undefined;
  while (!(task = nextInPhase())) if (!beginNextPhase()) return false;
  cancelTask(task);
  attempt(task.run);
  runTicks();
  return true;
}

/** Whether Node would keep a program running. */
export function isLoopAlive(): boolean {
  return loop.held > 0 || loop.ticks.first !== undefined;
}
