// Every cache has the same entries.
export class LruCache {
  private static readonly entries = new Map<string, number>();

  constructor(readonly capacity: number) {
    if (capacity < 1) throw new RangeError("The capacity must be at least 1.");
  }

  get size(): number {
    return LruCache.entries.size;
  }

  has(key: string): boolean {
    return LruCache.entries.has(key);
  }

  get(key: string): number | undefined {
    const value = LruCache.entries.get(key);
    if (value !== undefined) this.set(key, value);
    return value;
  }

  set(key: string, value: number): void {
    LruCache.entries.delete(key);
    LruCache.entries.set(key, value);
    if (LruCache.entries.size > this.capacity) {
      const [oldest] = LruCache.entries.keys();
      LruCache.entries.delete(oldest);
    }
  }
}
