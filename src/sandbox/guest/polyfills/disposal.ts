import { fill, requireFunction, tag } from "./define.js";

type Cleanup = () => unknown;
type Resource = Record<symbol, Cleanup | undefined> | null | undefined;

/** What a stack has yet to run. Both kinds of stack keep it in a private field of their own. */
class Pending {
  cleanups: Cleanup[] | undefined = [];

  get open(): Cleanup[] {
    if (!this.cleanups) throw new ReferenceError("Cannot use a stack that is already disposed");
    return this.cleanups;
  }

  close(): Cleanup[] {
    const { cleanups = [] } = this;
    this.cleanups = undefined;
    return cleanups;
  }
}

export function fillDisposal(): void {
  if ("DisposableStack" in globalThis) return;
  for (const name of ["dispose", "asyncDispose"]) {
    if (!(name in Symbol)) Object.defineProperty(Symbol, name, { value: Symbol(`Symbol.${name}`) });
  }

  class SuppressedError extends Error {
    constructor(error: unknown, suppressed: unknown, message?: string) {
      super(message);
      fill(this, { error, suppressed });
    }
  }
  fill(SuppressedError.prototype, { name: "SuppressedError", message: "" });

  function throwAll(errors: unknown[]): void {
    if (errors.length === 0) return;
    throw errors.reduce(
      (earlier, error) =>
        new SuppressedError(error, earlier, "An error was suppressed during disposal"),
    );
  }

  const sharedMethods = <Stack extends object>(
    Type: new () => Stack,
    pendingOf: (stack: Stack) => Pending,
  ): ThisType<Stack> & object => ({
    get disposed(): boolean {
      return !pendingOf(this).cleanups;
    },
    use(resource: Resource): Resource {
      const cleanups = pendingOf(this).open;
      if (resource == null) return resource;
      const dispose =
        ((Type as unknown) === AsyncDisposableStack && resource[Symbol.asyncDispose]) ||
        resource[Symbol.dispose];
      requireFunction(dispose);
      cleanups.push(() => dispose!.call(resource));
      return resource;
    },
    adopt(value: unknown, dispose: (value: unknown) => unknown): unknown {
      requireFunction(dispose);
      pendingOf(this).open.push(() => dispose(value));
      return value;
    },
    defer(cleanup: Cleanup): void {
      requireFunction(cleanup);
      pendingOf(this).open.push(cleanup);
    },
    move(): object {
      const moved = new Type();
      pendingOf(moved).open.push(...pendingOf(this).open);
      pendingOf(this).close();
      return moved;
    },
  });

  class DisposableStack {
    readonly #pending = new Pending();

    static {
      fill(
        this.prototype,
        sharedMethods(this, (stack) => stack.#pending),
      );
    }

    dispose(): void {
      const errors: unknown[] = [];
      for (const cleanup of this.#pending.close().reverse()) {
        try {
          cleanup();
        } catch (error) {
          errors.push(error);
        }
      }
      throwAll(errors);
    }
  }

  class AsyncDisposableStack {
    readonly #pending = new Pending();

    static {
      fill(
        this.prototype,
        sharedMethods(this, (stack) => stack.#pending),
      );
    }

    async disposeAsync(): Promise<void> {
      const errors: unknown[] = [];
      for (const cleanup of this.#pending.close().reverse()) {
        try {
          await cleanup();
        } catch (error) {
          errors.push(error);
        }
      }
      throwAll(errors);
    }
  }

  const [sync, async] = [DisposableStack.prototype, AsyncDisposableStack.prototype];
  fill(sync, { [Symbol.dispose]: sync.dispose });
  tag(sync, "DisposableStack");
  fill(async, { [Symbol.asyncDispose]: async.disposeAsync });
  tag(async, "AsyncDisposableStack");
  fill(globalThis, { SuppressedError, DisposableStack, AsyncDisposableStack });

  const { getPrototypeOf } = Object;
  fill(getPrototypeOf(getPrototypeOf([].values())), {
    [Symbol.dispose](this: Iterator<unknown>): void {
      this.return?.();
    },
  });
  fill(getPrototypeOf(getPrototypeOf(async function* () {}.prototype)), {
    async [Symbol.asyncDispose](this: AsyncIterator<unknown>): Promise<void> {
      await this.return?.();
    },
  });
}
