/** Gives `owner` each of the members that it lacks, unlisted, as the engine's own are. */
export function fill(owner: object, members: object): void {
  for (const key of Reflect.ownKeys(members)) {
    if (Object.hasOwn(owner, key)) continue;
    const member = Object.getOwnPropertyDescriptor(members, key)!;
    Object.defineProperty(owner, key, { ...member, enumerable: false });
  }
}

export function tag(prototype: object, name: string): void {
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

export function isObject(value: unknown): value is object {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

export function requireFunction(value: unknown): void {
  if (typeof value === "function") return;
  const what =
    value === undefined || isObject(value) ? typeof value : `${typeof value} ${String(value)}`;
  throw new TypeError(`${what} is not a function`);
}
