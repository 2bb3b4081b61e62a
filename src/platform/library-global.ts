// What `globalThis` means inside the libraries of modules/internal-{inspect,url}.ts; build-platform.js
// injects it. They keep their stores on it, so those go when the load ends.
const realGlobal = Function("return this")() as object;

/** `inspect` shows this many items, but would list every index in its search for other fields. */
const LONG = 100;

function getOwnPropertyDescriptors(value: object): object {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  return isList && (value as unknown[]).length > LONG
    ? {}
    : Object.getOwnPropertyDescriptors(value);
}

const QuickObject = new Proxy(Object, {
  getOwnPropertyDescriptor(target, key) {
    const member = Reflect.getOwnPropertyDescriptor(target, key);
    return key === "getOwnPropertyDescriptors"
      ? { ...member, value: getOwnPropertyDescriptors }
      : member;
  },
});

const libraryGlobal = Object.create(realGlobal, {
  Object: { value: QuickObject },
  URL: { value: undefined },
  URLSearchParams: { value: undefined },
}) as object;

export { libraryGlobal as globalThis };
