// A list in order of use, with the newest entry last.
export class LruCache {
  private entries: { key: string; value: number }[] = [];

  constructor(private capacity: number) {
    if (capacity <= 0) throw new RangeError("no room");
  }

  get size(): number {
    return this.entries.length;
  }

  has(key: string): boolean {
    return this.entries.some((entry) => entry.key === key);
  }

  get(key: string): number | undefined {
    const found = this.entries.find((entry) => entry.key === key);
    if (found) this.set(key, found.value);
    return found?.value;
  }

  set(key: string, value: number): void {
    const others = this.entries.filter((entry) => entry.key !== key);
    this.entries = [...others, { key, value }].slice(-this.capacity);
  }
}
