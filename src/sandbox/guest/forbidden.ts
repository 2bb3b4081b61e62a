const { apply, construct } = Reflect;

let hasRules = false;
let guarding = true;
let firstUse: string | null = null;

/** Makes a built-in such as "Array.prototype.sort" throw, and notes the use if that is caught. */
export function forbid(path: string): void {
  hasRules = true;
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
    apply: (target, receiver, args) => (refuse(), apply(target, receiver, args)),
    construct: (target, args, newTarget) => (refuse(), construct(target, args, newTarget)),
  });
  owner[last] = guarded;
  if (original.prototype) original.prototype.constructor = guarded;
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
  return hasRules;
}

export function forbiddenUse(): string | null {
  return firstUse;
}
