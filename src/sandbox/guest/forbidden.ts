const { apply, construct, getOwnPropertyDescriptor, set } = Reflect;
const { hasOwn } = Object;

/** Each puts one built-in back. */
const undoings: (() => void)[] = [];
let guarding = true;
let firstUse: string | null = null;

/** Makes a built-in such as "Array.prototype.sort" throw, and notes the use if that is caught. */
export function forbid(path: string): void {
  const names = path.split(".");
  const last = names.pop()!;
  let owner = globalThis as unknown as Record<string, unknown>;
  for (const name of names) owner = owner[name] as Record<string, unknown>;
  const refuse = (): void => {
    if (!guarding) return;
    firstUse ??= path;
    throw new Error(`${path} is not allowed here`);
  };
  const original = owner[last] as (...args: unknown[]) => unknown;
  const guarded = new Proxy(original, {
    // A trap that the handler inherited from Object.prototype would be handed the original.
    __proto__: null,
    apply: (target, receiver, args) => (refuse(), apply(target, receiver, args)),
    construct: (target, args, newTarget) => (refuse(), construct(target, args, newTarget)),
  } as ProxyHandler<typeof original>);
  owner[last] = guarded;
  if (original.prototype) original.prototype.constructor = guarded;
  undoings[undoings.length] = () => {
    restore(owner, last, guarded, original);
    if (original.prototype) restore(original.prototype, "constructor", guarded, original);
  };
}

/** Anything else in the ban's place is left, and breaks the seal. */
function restore(owner: object, name: string, guarded: unknown, original: unknown): void {
  const descriptor = getOwnPropertyDescriptor(owner, name);
  if (descriptor && hasOwn(descriptor, "value") && descriptor.value === guarded)
    set(owner, name, original);
}

export function liftBans(): void {
  for (; undoings.length > 0; undoings.length--) undoings[undoings.length - 1]!();
  firstUse = null;
}

/** Runs the runtime's own work, which may use what the student may not. */
export function unguarded<Result>(work: () => Result): Result {
  const before = guarding;
  guarding = false;
  try {
    return work();
  } finally {
    guarding = before;
  }
}

export function isAnythingForbidden(): boolean {
  return undoings.length > 0;
}

export function forbiddenUse(): string | null {
  return firstUse;
}
