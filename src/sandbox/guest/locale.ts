import { readClock } from "./clock.js";
import { intercept } from "./intercept.js";

type Native = (...args: unknown[]) => unknown;

const LOCALE = "en-US";
const { apply, construct } = Reflect;
const { defineProperty, getOwnPropertyDescriptor, getOwnPropertyNames } = Object;
const { getCanonicalLocales } = Intl;

/** Ends the list of wanted locales with ours, so that the machine's own is never the fallback. */
function withLocale(args: unknown[], place: number): unknown[] {
  const wanted = args[place];
  args[place] = wanted === undefined ? LOCALE : [...getCanonicalLocales(wanted as string), LOCALE];
  return args;
}

function fixMethod(owner: object, name: string, place = 0): void {
  const methods = owner as Record<string, Native>;
  methods[name] = intercept(methods[name]!, {
    apply: (method, receiver, args) => apply(method, receiver, withLocale(args, place)),
  });
}

function fixConstructors(): void {
  const types = Intl as unknown as Record<string, Native>;
  for (const name of getOwnPropertyNames(Intl)) {
    const type = types[name]!;
    if (!("supportedLocalesOf" in type)) continue;
    types[name] = type.prototype.constructor = intercept(type, {
      apply: (target, _receiver, args) => apply(target, undefined, withLocale(args, 0)),
      construct: (target, args, newTarget) => construct(target, withLocale(args, 0), newTarget),
    });
  }
}

/** Given no date, these two read the real clock. */
function fixFormatsOfNow(): void {
  const { prototype } = Intl.DateTimeFormat;
  const orNow = (date: unknown): unknown => (date === undefined ? readClock() : date);
  const boundFormat = getOwnPropertyDescriptor(prototype, "format")!.get!;
  defineProperty(prototype, "format", {
    get() {
      const format = apply(boundFormat, this, []) as Native;
      return (date: unknown) => format(orNow(date));
    },
  });
  prototype.formatToParts = intercept(prototype.formatToParts, {
    apply: (method, receiver, args) => apply(method, receiver, [orNow(args[0])]),
  });
}

/** These two end in the zone's name, which the engine writes in the machine's language. */
function fixZoneName(): void {
  const { indexOf, slice } = String.prototype;
  for (const name of ["toString", "toTimeString"] as const) {
    Date.prototype[name] = intercept(Date.prototype[name], {
      apply(method, receiver): string {
        const text: string = apply(method, receiver, []);
        const start: number = apply(indexOf, text, ["("]);
        return start < 0 ? text : `${apply(slice, text, [0, start])}(Coordinated Universal Time)`;
      },
    });
  }
}

/** What is frozen need not be compared before a context is used again. No right code extends these. */
function freezeFormats(): void {
  const types = Intl as unknown as Record<string, Native>;
  for (const name of getOwnPropertyNames(Intl)) {
    Object.freeze(types[name]);
    Object.freeze(types[name]!.prototype);
  }
}

/** One locale on every machine. The zone is UTC, which each worker sets for itself. */
export function installLocale(): void {
  // Node leaves this one out too.
  Reflect.deleteProperty(Intl, "v8BreakIterator");
  fixConstructors();
  fixFormatsOfNow();
  fixZoneName();
  freezeFormats();
  // Arrays pass their arguments on to these.
  for (const type of [Number, BigInt, Date]) fixMethod(type.prototype, "toLocaleString");
  fixMethod(Date.prototype, "toLocaleDateString");
  fixMethod(Date.prototype, "toLocaleTimeString");
  fixMethod(String.prototype, "toLocaleLowerCase");
  fixMethod(String.prototype, "toLocaleUpperCase");
  // Sorting calls this one very often, and a proxy would make it several times slower.
  const compare = String.prototype.localeCompare;
  String.prototype.localeCompare = {
    localeCompare(this: string, other: string, wanted?: unknown, options?: unknown): number {
      if (wanted === undefined) return apply(compare, this, [other, LOCALE, options]);
      return apply(compare, this, withLocale([other, wanted, options], 1));
    },
  }.localeCompare;
}
