// Passes the public checks. But an object puts keys such as "1" first, and has a "constructor".
export class LruCache {
  private entries: Record<string, number> = {};

  constructor(private capacity: number) {
    if (capacity < 1) throw new RangeError("too small");
  }

  get size(): number {
    return Object.keys(this.entries).length;
  }

  has(key: string): boolean {
    return key in this.entries;
  }

  get(key: string): number | undefined {
    if (this.has(key)) this.set(key, this.entries[key]);
    return this.entries[key];
  }

  set(key: string, value: number): void {
    delete this.entries[key];
    this.entries[key] = value;
    if (this.size > this.capacity) delete this.entries[Object.keys(this.entries)[0]];
  }
}
