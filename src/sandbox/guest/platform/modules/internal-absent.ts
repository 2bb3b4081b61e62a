// What an import gets for a module of Node's that the sandbox lacks. Code may take any member of
// it, to any depth. It fails only when it calls one, constructs one, or needs its value.
import { labelled, notice } from "gradebox:runtime";

const NEEDS_VALUE: unknown[] = [Symbol.toPrimitive, Symbol.iterator, Symbol.asyncIterator];

export default function absentModule(feature: string, message: string): object {
  function fail(): never {
    throw new Error(labelled("unsupported", feature, message));
  }
  const made = new Map<string, object>();
  // Members are inherited, because a bundler's copy of a module keeps only its prototype.
  const members: object = new Proxy(function () {}, {
    has: (_, key) => (notice("read", feature), key !== "then"),
    get(plain, key) {
      if (NEEDS_VALUE.includes(key)) return fail;
      if (key in plain || typeof key === "symbol" || key === "then") return Reflect.get(plain, key);
      notice("read", feature);
      return made.get(key) ?? made.set(key, standIn()).get(key);
    },
  });
  const standIn = (): object =>
    Object.setPrototypeOf(function () {
      fail();
    }, members) as object;
  const whole = new Proxy(standIn(), {
    ownKeys: (target) => (notice("read", feature), Reflect.ownKeys(target)),
  });
  return Object.defineProperties(whole, { __esModule: { value: true }, default: { value: whole } });
}
