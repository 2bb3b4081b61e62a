// What an object really is. A method of the built-in throws on anything else, whatever its
// prototype, class name or tag says.
type Test = (value: unknown) => boolean;

const { getOwnPropertyDescriptor, getPrototypeOf } = Object;
const { apply } = Reflect;

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function accepts(prototype: object, name: string): Test {
  const { get, value: method = get } = getOwnPropertyDescriptor(prototype, name)!;
  const { isPrototypeOf } = Object.prototype;
  return (value) => {
    // Throwing is slow, and most objects are ruled out by their prototype.
    if (!apply(isPrototypeOf, prototype, [value])) return false;
    try {
      apply(method, value, []);
      return true;
    } catch {
      return false;
    }
  };
}

export const isMap = accepts(Map.prototype, "size");
export const isSet = accepts(Set.prototype, "size");
export const isWeakMap = accepts(WeakMap.prototype, "has");
export const isWeakSet = accepts(WeakSet.prototype, "has");
export const isDate = accepts(Date.prototype, "getTime");
export const isRegExp = accepts(RegExp.prototype, "source");
export const isArrayBuffer = accepts(ArrayBuffer.prototype, "byteLength");
export const isDataView = accepts(DataView.prototype, "byteLength");
export const isNumberObject = accepts(Number.prototype, "valueOf");
export const isStringObject = accepts(String.prototype, "valueOf");
export const isBooleanObject = accepts(Boolean.prototype, "valueOf");
export const isBigIntObject = accepts(BigInt.prototype, "valueOf");
export const isSymbolObject = accepts(Symbol.prototype, "valueOf");
export const isNativeError = (Error as unknown as { isError: Test }).isError;

const BOXES = [isNumberObject, isStringObject, isBooleanObject, isBigIntObject, isSymbolObject];
export const isBoxedPrimitive: Test = (value) => BOXES.some((isBox) => isBox(value));

const readTag = getOwnPropertyDescriptor(
  getPrototypeOf(Int8Array.prototype),
  Symbol.toStringTag,
)!.get!;

/** Such as "Uint8Array", or undefined for anything that is not a typed array. */
export function typedArrayName(value: unknown): string | undefined {
  return apply(readTag, value, []) as string | undefined;
}

export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}
