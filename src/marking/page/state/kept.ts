/**
 * Values in the browser's storage, which outlive the page and the server. Each has its own key, so
 * that two tabs never write over each other's.
 */
export class Kept<Value> {
  /** The browser has refused to store something, which then lasts only as long as this page. */
  isOnlyInMemory = false;
  private readonly values = new Map<string, Value>();

  constructor(
    private readonly prefix: string,
    private readonly onChange: () => void,
  ) {
    this.attempt(() => {
      for (const key of Object.keys(localStorage)) this.takeIn(key, localStorage.getItem(key));
    });
    addEventListener("storage", ({ key, newValue }) => {
      if (!key?.startsWith(prefix)) return;
      this.attempt(() => this.takeIn(key, newValue));
      onChange();
    });
  }

  all(): Value[] {
    return [...this.values.values()];
  }

  find(test: (value: Value) => boolean): Value | undefined {
    return this.all().find(test);
  }

  get(id: string): Value | undefined {
    return this.values.get(id);
  }

  set(id: string, value: Value): void {
    this.values.set(id, value);
    this.attempt(() => localStorage.setItem(this.prefix + id, JSON.stringify(value)));
    this.onChange();
  }

  delete(id: string): void {
    this.values.delete(id);
    this.attempt(() => localStorage.removeItem(this.prefix + id));
    this.onChange();
  }

  private takeIn(key: string, json: string | null): void {
    if (!key.startsWith(this.prefix)) return;
    const id = key.slice(this.prefix.length);
    if (json === null) this.values.delete(id);
    else this.values.set(id, JSON.parse(json) as Value);
  }

  private attempt(use: () => void): void {
    try {
      use();
    } catch {
      this.isOnlyInMemory = true;
    }
  }
}
