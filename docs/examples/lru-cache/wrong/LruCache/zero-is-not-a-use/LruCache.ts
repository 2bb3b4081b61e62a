// Takes a stored 0 for a missing entry.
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
    const value = this.entries.get(key);
    if (value) this.set(key, value);
    return value;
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
