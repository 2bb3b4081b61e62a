/** How far `inspect` goes by default. */
const LEVELS = 3;
const ITEMS = 100;

/** Whether `inspect` would write more than `limit` values within these. It calls no getter. */
export function holdsMoreThan(limit: number, values: unknown[]): boolean {
  let left = limit;

  function count(value: unknown, levels: number): void {
    if (levels === 0 || typeof value !== "object" || value === null || ArrayBuffer.isView(value))
      return;
    if (Array.isArray(value) || value instanceof Set || value instanceof Map) {
      let shown = 0;
      for (const item of value.values()) {
        if (++shown > ITEMS || --left < 0) return;
        count(item, levels - 1);
      }
      return;
    }
    for (const name of Object.keys(value)) {
      if (--left < 0) return;
      count(Object.getOwnPropertyDescriptor(value, name)?.value, levels - 1);
    }
  }

  for (const value of values) count(value, LEVELS);
  return left < 0;
}
