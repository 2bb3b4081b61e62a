import { withMissing } from "gradebox:runtime";
import * as kinds from "../kinds.js";

const { isObject, tagOf, typedArrayName, ...exact } = kinds;
const tagged =
  (...tags: string[]) =>
  (value: unknown) =>
    tags.includes(tagOf(value));
const never = (): boolean => false;

const types: Record<string, (value: unknown) => boolean> = {
  ...exact,
  isAnyArrayBuffer: exact.isArrayBuffer,
  isArrayBufferView: (value) => ArrayBuffer.isView(value),
  isTypedArray: (value) => typedArrayName(value) !== undefined,
  isPromise: (value) => isObject(value) && value instanceof Promise,
  isArgumentsObject: tagged("Arguments"),
  isAsyncFunction: tagged("AsyncFunction", "AsyncGeneratorFunction"),
  isGeneratorFunction: tagged("GeneratorFunction", "AsyncGeneratorFunction"),
  isGeneratorObject: tagged("Generator", "AsyncGenerator"),
  isMapIterator: tagged("Map Iterator"),
  isSetIterator: tagged("Set Iterator"),
  isModuleNamespaceObject: tagged("Module"),
  // None of these can be made here.
  isSharedArrayBuffer: never,
  isExternal: never,
  isKeyObject: never,
  isCryptoKey: never,
};

const ELEMENTS =
  "Int8 Int16 Int32 Uint8 Uint8Clamped Uint16 Uint32 Float16 Float32 Float64 BigInt64 BigUint64";
for (const element of ELEMENTS.split(" ")) {
  types[`is${element}Array`] = (value) => typedArrayName(value) === `${element}Array`;
}

export default withMissing("util.types", types, {
  "Keep your proxies in a WeakSet, and ask that.": "isProxy",
  "Use instanceof.": "isDataView",
});
