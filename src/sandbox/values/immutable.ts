// Equal collections of the package "immutable" have different fields, depending on how each was built.

// Taken before any student code runs.
const { create } = Object;
const { apply } = Reflect;
const { set } = Map.prototype;
const { add } = Set.prototype;
const [RealMap, RealSet] = [Map, Set];

type Collection = Iterable<unknown> & { size?: number };

/** By the marks that the package's own `isList`, `isRecord` and so on look for. */
function is(kind: string, value: object): boolean {
  return `@@__IMMUTABLE_${kind}__@@` in value;
}

export function isImmutable(value: object): boolean {
  return "@@__IMMUTABLE_ITERABLE__@@" in value || "@@__IMMUTABLE_RECORD__@@" in value;
}

/** What it holds, under the name of its kind. A lazy one, which may not end, gives `yields` values. */
export function contentsOfImmutable(value: object, yields: number): object {
  const { size = Infinity } = value as Collection;
  const isRecord = is("RECORD", value);
  const most = is("SEQ", value) && size === Infinity ? yields : Infinity;
  const items: unknown[] = [];
  for (const item of value as Collection) {
    if (items.length === most) break;
    items[items.length] = item;
  }
  const view = create({ constructor: { name: "Immutable" } }) as Record<string, unknown>;
  const isOrdered = is("ORDERED", value) && !is("SEQ", value);
  if (isRecord || is("KEYED", value)) {
    const map = new RealMap();
    for (const entry of items) apply(set, map, entry as [unknown, unknown]);
    if (isOrdered) view.orderedMap = items;
    else view[isRecord ? "record" : "map"] = map;
  } else if (is("INDEXED", value)) view.list = items;
  else if (isOrdered) view.orderedSet = items;
  else {
    view.set = new RealSet();
    for (const item of items) apply(add, view.set, [item]);
  }
  return view;
}
