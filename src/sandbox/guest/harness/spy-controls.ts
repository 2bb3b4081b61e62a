// A spy is a bare function. Its record and its `mock…` methods lie apart, where only the libraries
// and test files are led by the compiler, so code that is handed a spy can only call it.
import type { Fields } from "./session.js";

const allControls = new WeakMap<object, Fields>();
// Taken now, as a test may spy on these too.
const find = WeakMap.prototype.get.bind(allControls) as (spy: unknown) => Fields | undefined;
const keep = WeakMap.prototype.set.bind(allControls);
const NONE: Fields = Object.freeze({});

export function addControls(owner: Fields): Fields {
  if (typeof owner !== "function") return owner;
  if (!find(owner)) keep(owner, {});
  return find(owner)!;
}

/** For a library, whose own plain objects have fields of the same names. */
export function controls(owner: unknown): unknown {
  return typeof owner === "function" ? (find(owner) ?? NONE) : owner;
}

export function onlyControls(owner: unknown): Fields {
  return find(owner) ?? NONE;
}

/** For a test file, in which anything else may have a member of such a name. */
export function controlsOrSelf(owner: unknown): unknown {
  return find(owner) ?? owner;
}
