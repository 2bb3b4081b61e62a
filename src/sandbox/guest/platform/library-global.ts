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

// A copy, since a proxy may not differ from its target where that is frozen, as it is for tests.
const QuickObject = Object.defineProperties(
  function (value: unknown) {
    return Object(value) as object;
  },
  {
    ...Object.getOwnPropertyDescriptors(Object),
    getOwnPropertyDescriptors: { value: getOwnPropertyDescriptors },
  },
);

const libraryGlobal = Object.create(realGlobal, {
  Object: { value: QuickObject },
  URL: { value: undefined },
  URLSearchParams: { value: undefined },
}) as object;

export { libraryGlobal as globalThis };
