// get does not count as a use.
export class LruCache {
  private readonly entries = new Map<string, number>();

  constructor(readonly capacity: number) {
    if (capacity < 1) throw new RangeError("The capacity must be at least 1.");
  }

  get size(): number {
    return this.entries.size;
  }

  has(key: string): boolean {
    return this.entries.has(key);
  }

  get(key: string): number | undefined {
    return this.entries.get(key);
  }

  set(key: string, value: number): void {
    this.entries.delete(key);
    this.entries.set(key, value);
    if (this.entries.size > this.capacity) {
      const [oldest] = this.entries.keys();
      this.entries.delete(oldest);
    }
  }
}
