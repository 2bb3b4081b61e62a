// The reader's place is kept through a reload: how far each thing is scrolled, and what is unfolded.
import { useLayoutEffect, useState, type StateUpdater, type Dispatch } from "preact/hooks";

const STORED_AS = "gradebox-place";
const readers = new Map<string, () => unknown>();
const left = new Map<string, unknown>();

/** A browser may forbid storage, and the page then opens at its top. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(sessionStorage);
  } catch {
    left.clear();
  }
}

if (typeof window !== "undefined") {
  withStorage((storage) => {
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const { href, values } = JSON.parse(storage.getItem(STORED_AS) ?? "{}") as {
      href?: string;
      values: [string, unknown][];
    };
    if (href === location.href && visit?.type !== "navigate")
      for (const [key, value] of values) left.set(key, value);
  });
  addEventListener("pagehide", () => {
    const values = [...readers].map(([key, read]) => [key, read()]);
    withStorage((storage) =>
      storage.setItem(STORED_AS, JSON.stringify({ href: location.href, values })),
    );
  });
}

/** What `read` gave just before a reload, or else undefined. Without a key, nothing is kept. */
export function usePlace<Value>(key: string | undefined, read: () => Value): Value | undefined {
  const [before] = useState(() => left.get(key!) as Value | undefined);
  useLayoutEffect(() => {
    if (key === undefined) return;
    left.delete(key);
    readers.set(key, read);
    return () => void readers.delete(key);
  });
  return before;
}

/** As `useState`, and kept through a reload. */
export function useKeptState<Value>(
  key: string | undefined,
  initial: Value,
): [Value, Dispatch<StateUpdater<Value>>] {
  const before = usePlace(key, (): Value => state[0]);
  const state: [Value, Dispatch<StateUpdater<Value>>] = useState(before ?? initial);
  return state;
}
