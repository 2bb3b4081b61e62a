// While a test file runs, every built-in is frozen, except for the members that the code's text is
// seen to assign. If this scan misses one, that assignment throws. It cannot open the seal.
import { captures } from "../../../base/text/captures.js";
import type { Addition, SealPlan } from "../../../sandbox/guest/harness/protocol.js";
import { reachable, type CodeModule, type Modules } from "../../../source/bundle/modules.js";
import { HARNESS_MODULES } from "../runner-modules.js";

const OWNER = String.raw`(?<![\w$.])([A-Z]\w*(?:\.prototype)?|globalThis|global)`;
const ASSIGNS = String.raw`\)*\s*(?:\?\?|\|\||&&)?=(?!=)`;
const MEMBER = String.raw`\)*(?:\.([\w$]+)|\["([\w$]+)"\])`;
const ADDITION = new RegExp(`${OWNER}${MEMBER}${ASSIGNS}`, "g");
const DEFINITION = new RegExp(
  String.raw`defineProperty\(\s*(?:[\w$.]+\(\()?${OWNER}\)*,\s*"([\w$]+)"`,
  "g",
);
/** A prototype that is passed on or indexed, to which any word of the file may be added. */
const ESCAPE =
  /(?<![\w$.])(Array|String|Number|Map|Set|Date|Promise)\.prototype\)*(?:[;,]|\[(?!"))/g;
const ASSIGNED = new RegExp(String.raw`\.([\w$]+)${ASSIGNS}`, "g");
const QUOTED = /"([A-Za-z_$][\w$]*)"/g;
const MOST_ADDITIONS = 2_000;
/** The engine itself asks values for these. */
const PROTOCOL = /^(then|toJSON|\d+)$/;

type ModulePlan = Omit<SealPlan, "privatePackages">;

const plans = new WeakMap<CodeModule, ModulePlan>();
let harnessWords: Set<string> | undefined;

/** Restricts an addition that the harness's own objects would inherit, as it could spy on them. */
function kindOf(owner: string, name: string): Addition[2] {
  const isEverywhere = /^(Object|Array|Function|\w*Error)\.prototype$/.test(owner);
  if (PROTOCOL.test(name) && (isEverywhere || name !== "toJSON")) return "ignored";
  if (!isEverywhere || owner === "Array.prototype") return "free";
  harnessWords ??= new Set(
    [...HARNESS_MODULES.values()].flatMap(({ code }) => code.match(/[\w$]+/g) ?? []),
  );
  if (!harnessWords.has(name)) return "free";
  return owner === "Object.prototype" ? "ignored" : "value";
}

function planOf({ code }: CodeModule, role: string): ModulePlan {
  const distinct = (pattern: RegExp): string[] => [...new Set(captures(pattern, code))];
  const named = [ADDITION, DEFINITION]
    .flatMap((pattern) => [...code.matchAll(pattern)])
    .map(([, owner, name, quoted]) => [owner!, name ?? quoted!] as const)
    .filter(([owner]) => owner.split(".")[0]! in globalThis);
  const escaped = role === "package" ? [] : distinct(ESCAPE);
  const words = escaped.length > 0 ? distinct(/([A-Za-z_$][\w$]*)/g) : [];
  const guessed = escaped.flatMap((type) =>
    words.map((word) => [`${type}.prototype`, word] as const),
  );
  const assigned = distinct(ASSIGNED);
  // An accessor here slows every array and promise, so it needs a sign of inheriting by hand.
  const mayInherit = /(Array|Promise|RegExp|Map|Set)\.prototype\)/.test(code);
  return {
    replaceable: [
      ...named.map(([, name]) => name),
      ...(role === "test" ? [...assigned, ...distinct(QUOTED)] : []),
    ].filter((name) => name !== "constructor"),
    assigned: assigned.filter((name) => name !== "constructor" || mayInherit),
    additions: [...named, ...guessed]
      .filter(([owner]) => !owner.startsWith("global"))
      .slice(0, MOST_ADDITIONS)
      .map(([owner, name]) => [owner, name, kindOf(owner, name)]),
  };
}

function privatePackages(modules: Modules): string[] {
  const isPackage = (id: string): boolean => id.startsWith("package:");
  const trustedImports = [...modules].flatMap(([id, module]) =>
    "links" in module && !/^(graded|student|package):/.test(id) ? Object.values(module.links) : [],
  );
  const shared = reachable(modules, trustedImports.filter(isPackage));
  return [...modules.keys()].filter((id) => isPackage(id) && !shared.has(id));
}

export function sealPlan(modules: Modules): SealPlan {
  const all = [...modules].flatMap(([id, module]) => {
    if (module.kind !== "code" || id.startsWith("harness:")) return [];
    if (!plans.has(module)) plans.set(module, planOf(module, id.slice(0, id.indexOf(":"))));
    return [plans.get(module)!];
  });
  return {
    replaceable: [...new Set(all.flatMap(({ replaceable }) => replaceable))],
    assigned: [...new Set(all.flatMap(({ assigned }) => assigned))],
    additions: all.flatMap(({ additions }) => additions).slice(0, MOST_ADDITIONS),
    privatePackages: privatePackages(modules),
  };
}
