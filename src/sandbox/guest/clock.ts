/** Time stands still at 2026-01-01, and jumps only when a timer is due. */
const START = 1_767_225_600_000;
let now = START;
let lastTimer = 0;

interface Timer {
  due: number;
  every: number | null;
  run: () => void;
}
const timers = new Map<number, Timer>();

type Callback = (...args: unknown[]) => void;

function schedule(callback: Callback, delay: unknown, args: unknown[], repeats: boolean): number {
  const wait = Math.max(Number(delay) || 0, 0);
  const every = repeats ? Math.max(wait, 1) : null;
  timers.set(++lastTimer, { due: now + wait, every, run: () => callback(...args) });
  return lastTimer;
}

/** Runs the timer that is due first, and says whether there was one. */
export function runNextTimer(): boolean {
  let first: [number, Timer] | undefined;
  for (const entry of timers) if (!first || entry[1].due < first[1].due) first = entry;
  if (!first) return false;
  const [id, timer] = first;
  now = timer.due;
  if (timer.every === null) timers.delete(id);
  else timer.due += timer.every;
  timer.run();
  return true;
}

export function resetClock(): void {
  now = START;
  lastTimer = 0;
  timers.clear();
}

export function installClock(): void {
  const RealDate = Date;
  const { construct } = Reflect;
  const FixedDate = new Proxy(RealDate, {
    apply: () => new RealDate(now).toString(),
    construct: (target, args, newTarget) =>
      construct(target, args.length === 0 ? [now] : args, newTarget),
  });
  RealDate.now = () => now;
  RealDate.prototype.constructor = FixedDate;
  const cancel = (id: number): void => void timers.delete(id);
  Object.assign(globalThis, {
    Date: FixedDate,
    setTimeout: (run: Callback, delay: unknown, ...args: unknown[]) =>
      schedule(run, delay, args, false),
    setInterval: (run: Callback, delay: unknown, ...args: unknown[]) =>
      schedule(run, delay, args, true),
    clearTimeout: cancel,
    clearInterval: cancel,
    queueMicrotask: (run: () => void) => void Promise.resolve().then(run),
  });
}
