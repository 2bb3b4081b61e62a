import { hashOf } from "../../base/hash.js";
import type { Sources } from "../../base/sources.js";
import type { StudentIsolate } from "../../sandbox/host/student-isolate.js";
import type { Bundle } from "../../source/bundle/bundle.js";

/** A submission with the isolate in which V8 has compiled it. */
export interface Warm {
  bundle: Bundle;
  isolate: StudentIsolate;
}

/** The pool evicts the entrants of games before these are reached, unless they are large. */
const MOST_KEPT = 128;
const MOST_HEAP_MB = 380;

const keys = new WeakMap<Sources, string>();

/** The submissions that a worker ran last. One that is in use is not here, so no two seats share. */
export class WarmSubmissions {
  /** The one used longest ago comes first. */
  readonly #kept: { key: string; warm: Warm; heapMb: number }[] = [];

  static keyOf(sources: Sources): string {
    if (!keys.has(sources)) keys.set(sources, hashOf(sources));
    return keys.get(sources)!;
  }

  take(key: string): Warm | undefined {
    const index = this.#kept.findLastIndex((each) => each.key === key);
    return index < 0 ? undefined : this.#kept.splice(index, 1)[0]!.warm;
  }

  evict(key: string): void {
    for (let warm; (warm = this.take(key));) warm.isolate.dispose();
  }

  keep(key: string, warm: Warm): void {
    const kept = this.#kept;
    warm.isolate.shareCode();
    kept.push({ key, warm, heapMb: warm.isolate.heapMb });
    while (
      kept.length > MOST_KEPT ||
      kept.reduce((sum, { heapMb }) => sum + heapMb, 0) > MOST_HEAP_MB
    )
      kept.shift()!.warm.isolate.dispose();
  }
}
