// Only the constructor is written.
export class LruCache {
  constructor(readonly capacity: number) {
    if (capacity < 1) throw new RangeError("too small");
  }
}
