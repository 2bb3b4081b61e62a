// Tells the host at once what code has met, since the code may catch the error or never return.
import type { Observer, Sight } from "../observer.js";
import { withOriginals } from "./guarded.js";
import { CODE, type Notice } from "./protocol.js";
import { sandbox, setup } from "./session.js";
import { currentFrames } from "./stacks.js";

/** Code that asks about a vast number of paths is not followed further. */
const MOST_NOTICES = 2_000;

const told = new Set<string>();
let isUnnoticed = false;
/** Who asked for the work on files that is now being done. */
let carried: string[] = [];

function tell(...notice: Notice): void {
  withOriginals(() => {
    const text = notice.join("\0");
    if (told.has(text) || (told.size >= MOST_NOTICES && notice[0] === "file")) return;
    sandbox.tellHost(text);
    told.add(text);
  });
}

/** For work that goes the same way whoever's code is tested, such as a package's probing as it loads. */
export function unnoticed<Result>(work: () => Result): Result {
  const before = isUnnoticed;
  isUnnoticed = true;
  try {
    return work();
  } finally {
    isUnnoticed = before;
  }
}

/** The running lines of the tests and of the code, innermost first. Those that `passed` fits are left out. */
function callers(passed = /^(runtime|harness|platform|package|provided)\b/): string[] {
  return withOriginals(() =>
    currentFrames().flatMap((frame) => {
      if (frame.isEval()) return CODE;
      const file = frame.getFileName();
      if (!file || frame.isAsync() || passed.test(file)) return [];
      if (/^(graded|student|solution|lent|replaced|provided):/.test(file)) return CODE;
      return `${file}:${frame.getLineNumber()}:${frame.getColumnNumber()}`;
    }),
  );
}

/** The line that called the harness itself, and not by way of a library. */
export function directCaller(): string {
  return isUnnoticed ? "" : (callers(/^harness:main$/)[0] ?? "");
}

function callersOfFileWork(): string[] {
  const live = callers();
  return live.length > 0 ? live : carried;
}

function isGuarded(dataFile: string): boolean {
  return withOriginals(() => setup.guardedFiles.includes(dataFile));
}

export function notice(sight: Sight, what: string): void {
  if (sight === "look") {
    if (isGuarded(what)) tell(sight, what, ...callersOfFileWork());
  } else if (isUnnoticed) return;
  else if (sight !== "read") tell(sight, what);
  // A test reads a member in order to replace it, which shows no need of the real one.
  else if (callers()[0] === CODE) tell("lacks", what);
}

const observer: Observer = {
  notice,
  keyTo(dataFile) {
    if (!isGuarded(dataFile)) return 0;
    const use: Notice = ["use", dataFile, ...callersOfFileWork()];
    const key = withOriginals(() => sandbox.tellHost(use.join("\0")));
    return key === "" ? undefined : +key;
  },
  forCaller(work) {
    if (setup.guardedFiles.length === 0) return work;
    const asking = callersOfFileWork();
    return (...args) => {
      const before = carried;
      carried = asking;
      try {
        return work(...args);
      } finally {
        carried = before;
      }
    };
  },
};

/** A search for a name that the global object lacks goes on to its prototype, even under `typeof`. */
function watchAbsentGlobals(): void {
  const unseen: Record<PropertyKey, unknown> = Object.create(null);
  for (const name of setup.absentGlobals) unseen[name] = true;
  const { get, has } = Reflect;
  function see(name: string | symbol): void {
    if (!unseen[name] || directCaller() !== CODE) return;
    unseen[name] = false;
    tell("lacks", name as string);
  }
  const traps: ProxyHandler<object> = {
    has: (target, name) => (see(name), has(target, name)),
    get: (target, name, receiver) => (see(name), get(target, name, receiver)),
  };
  const watcher = new Proxy(Object.getPrototypeOf(globalThis), Object.setPrototypeOf(traps, null));
  Object.setPrototypeOf(globalThis, watcher);
}

export function startNoticing(): void {
  sandbox.observeWith(observer);
  if (setup.absentGlobals.length > 0) watchAbsentGlobals();
}
