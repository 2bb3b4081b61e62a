// Has a loop that turns for long show its variables to the sandbox, which may find that it is stuck.
import type { AnyNode, Identifier } from "acorn";
import type { Scope, Variable } from "eslint-scope";
import { LOOP, TURNS_BEFORE_LOOK, type LookPlan } from "../../base/node/loop-watch.js";
import { LoopSlice, type FileFacts, type Loop, type Place } from "./loop-slice.js";
import type { LoopExit } from "./modules.js";
import type { Syntax } from "./syntax.js";

const MOST_VISITS = 200_000;
const MOST_NAMED = 3;

export interface Probe {
  /** Stands before the loop, so that each run of the loop counts its own turns. */
  declaration: string;
  /** Stands at the start of each turn. */
  look: string;
  /** Stands before each of the `opaque` statements. */
  reset: string;
  opaque: Set<AnyNode>;
  exit: LoopExit;
}

export interface ProbeContext {
  syntax: Syntax;
  topLevel: Scope;
  /** The expressions that linking puts in the place of names. */
  replacements: Map<string, string>;
}

/** Gives a function that makes the probe of a loop, unless the loop cannot be shown to be stuck. */
export function prober({
  syntax,
  topLevel,
  replacements,
}: ProbeContext): (loop: Loop) => Probe | undefined {
  const variables = new Map<unknown, Variable | undefined>();
  const scopes = [topLevel];
  for (const { references, variables: declared, childScopes } of scopes) {
    for (const variable of declared)
      for (const name of variable.identifiers) variables.set(name, variable);
    for (const { identifier, resolved } of references)
      variables.set(identifier, resolved ?? undefined);
    for (const child of childScopes) scopes.push(child);
  }
  const privateFields = new Set<string>();
  const privateCode: string[] = [];
  let [hasHiddenNames, mayCatch] = [false, false];
  syntax.visit((node) => {
    mayCatch ||= node.type === "CatchClause";
    hasHiddenNames ||=
      node.type === "WithStatement" || (node.type === "Identifier" && node.name === "eval");
    if (!("key" in node) || node.key.type !== "PrivateIdentifier") return;
    if (node.type === "PropertyDefinition") privateFields.add(node.key.name);
    else privateCode.push(node.key.name);
  });
  for (const name of privateCode) privateFields.delete(name);
  const file: FileFacts = {
    variableOf: (use: Identifier) => variables.get(use),
    isReplaced: (name) => replacements.has(name),
    privateFields,
    visitsLeft: hasHiddenNames ? 0 : MOST_VISITS,
  };
  return (loop) => {
    const slice = LoopSlice.of(loop, file);
    return slice && probeOf(loop, slice, replacements, mayCatch);
  };
}

function probeOf(
  { start }: Loop,
  slice: LoopSlice,
  replacements: Map<string, string>,
  mayCatch: boolean,
): Probe {
  const [turns, watch] = [`${LOOP}$turns${start}`, `${LOOP}$watch${start}`];
  const outer = [...slice.used].filter(({ isLocal }) => !isLocal);
  const deciding = outer.filter(({ decides }) => decides);
  const filled = outer.filter(({ decides, isFilled }) => !decides && isFilled);
  const places = [...new Set([...deciding, ...filled, ...outer])];
  const read = ({ kind, name }: Place): string => {
    if (kind === "global") return `${watch}.global("${name}")`;
    if (kind === "variable") return replacements.get(name) ?? name;
    return name.includes("#") ? name : `${watch}.field(this, "${name.slice("this.".length)}")`;
  };
  const named = namedBy(slice);
  const { counter, step = 0, passed } = slice.runaway ?? {};
  const plan: LookPlan = {
    offset: start,
    deciding: deciding.length,
    filled: filled.length,
    runaway: counter && { at: places.indexOf(counter), step },
    named: named.places.map((place) => places.indexOf(place)),
    called: [...slice.called],
    mayCatch,
  };
  const bound = typeof passed === "object" ? read(passed) : (passed ?? `${-step}e999`);
  const values = `[${places.map(read).join(", ")}], [${[...slice.printers].join(", ")}], ${bound}`;
  const look = `(${watch} ??= ${LOOP}.watch(${JSON.stringify(plan)})).look(${values})`;
  return {
    declaration: `let ${turns} = ${TURNS_BEFORE_LOOK}, ${watch};`,
    // A variable may have no value yet, and the sandbox throws at what it cannot see into.
    look: `if (--${turns} < 0) try { ${turns} = ${look}; } catch { ${turns} = 1e9; }`,
    reset: `${turns} = ${TURNS_BEFORE_LOOK}; ${watch} = void 0;`,
    opaque: slice.opaque,
    exit: {
      names: named.places.map(({ name }) => name),
      mayChange: named.mayChange,
      runaway: counter && { name: counter.name, isRising: step > 0 },
    },
  };
}

/** Chooses the variables that a student most likely meant to change. */
function namedBy(slice: LoopSlice): { places: Place[]; mayChange: boolean } {
  const { inTest, inExits, containers, changesObjects, opaque } = slice;
  const read = [...(inTest.size > 0 ? inTest : inExits)];
  const written = read.filter(
    (each) => each.steps.size > 0 || (changesObjects && containers.has(each)),
  );
  const free = read.filter((each) => !each.isConstant && !containers.has(each));
  const named = [written, free, read].find(({ length }) => length > 0) ?? [];
  return { places: named.slice(0, MOST_NAMED), mayChange: written.length > 0 || opaque.size > 0 };
}
