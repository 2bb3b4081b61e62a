export class LruCache {
  constructor(readonly capacity: number) {}

  get size(): number {
    throw new Error("size is not written yet");
  }

  has(key: string): boolean {
    throw new Error("has is not written yet");
  }

  get(key: string): number | undefined {
    throw new Error("get is not written yet");
  }

  set(key: string, value: number): void {
    throw new Error("set is not written yet");
  }
}
