// Puts a call into every loop, through which the sandbox can find one that runs on and stop it.
import type { AnyNode } from "acorn";
import { asInserted, LOOP } from "../../base/node/loop-watch.js";
import type { Loop } from "./loop-slice.js";
import type { LoopExit, TextEdit } from "./modules.js";
import type { Probe } from "./stuck-loops.js";
import { boundNames, declaredNames, isFunction, nameOf, type Syntax } from "./syntax.js";

const LOOP_TYPES = /^(While|DoWhile|For|ForIn|ForOf)Statement$/;

export function loopEdits(
  syntax: Syntax,
  probeOf: (loop: Loop) => Probe | undefined,
): { edits: TextEdit[]; exits: Record<number, LoopExit> } {
  const edits: TextEdit[] = [];
  const exits: Record<number, LoopExit> = {};
  const recursive = new Set<AnyNode>();
  const holdsLoop = new Set<AnyNode>();
  const changesCounter = new Set<AnyNode>();
  /** The statements that stand in a list, where another can go before them. */
  const listed = new Set<AnyNode>();
  const insert = (at: number, text: string): number =>
    edits.push({ start: at, end: at, text: asInserted(text) });
  const wrap = ({ start, end }: AnyNode, before: string, after = "}"): void => {
    insert(start, before);
    insert(end, after);
  };
  syntax.visit((node, around) => {
    const isLoop = LOOP_TYPES.test(node.type);
    const assigned = assignedNames(node);
    for (const outer of isLoop || assigned.length > 0 ? around : []) {
      if (outer === node || outer.type !== "ForStatement" || outer.update === node) continue;
      if (isLoop) holdsLoop.add(outer);
      if (assigned.includes(counterOf(outer)!)) changesCounter.add(outer);
    }
    if (/^(BlockStatement|SwitchCase)$/.test(around.at(-2)?.type ?? "")) listed.add(node);
    if (node.type === "CallExpression") {
      const callee = nameOf(node.callee);
      const caller = around.find(
        (each, at) => callee && functionName(each, around[at - 1]) === callee,
      );
      if (caller) recursive.add(caller);
    }
    if (!isLoop && !recursive.has(node)) return;
    const counter = changesCounter.has(node) ? undefined : counterOf(node);
    const probe = mayStick(node, counter) ? probeOf(node) : undefined;
    if (probe) {
      exits[node.start] = probe.exit;
      const labelled = around.findLastIndex(
        (each) => each !== node && each.type !== "LabeledStatement",
      );
      wrap(around[labelled + 1]!, `{${probe.declaration}`);
    }
    const { body } = node as AnyNode & { body: AnyNode };
    const call = watcherCall(node, holdsLoop.has(node) ? undefined : counter);
    const turn = `${probe?.look ?? ""}${call};`;
    if (body.type === "BlockStatement") {
      // "use strict" counts only as a function's first statement.
      const directive = body.body.findLast((statement) => "directive" in statement);
      insert(directive?.end ?? body.start + 1, turn);
    } else if (isFunction(node)) wrap(body, `(${call}, `, ")");
    else wrap(body, `{${turn}`);
    for (const statement of probe?.opaque ?? []) {
      if (listed.has(statement)) insert(statement.start, probe!.reset);
      else wrap(statement, `{${probe!.reset}`);
    }
  });
  return { edits, exits };
}

/** A counter that only ever moves towards its bound never comes back, so its loop needs no probe. */
function mayStick(loop: AnyNode, counter: string | undefined): loop is Loop {
  if (loop.type !== "ForStatement") return /^(Do)?WhileStatement$/.test(loop.type);
  const { test, update } = loop;
  if (!counter || test?.type !== "BinaryExpression" || nameOf(test.left) !== counter) return true;
  return test.operator[0] !== ((update as { operator: string }).operator === "++" ? "<" : ">");
}

/** A call at every turn would halve the speed of the tightest loops, so they make one in 16. */
function watcherCall(loop: AnyNode, counter: string | undefined): string {
  const call = `${LOOP}(${loop.start})`;
  return counter ? `typeof ${counter} == "number" && ${counter} & 15 || ${call}` : call;
}

/** The `i` of `for (let i = …; …; i++)`. esbuild has renamed any other `i` within the loop. */
function counterOf(loop: AnyNode): string | undefined {
  if (loop.type !== "ForStatement" || loop.update?.type !== "UpdateExpression") return undefined;
  const isOwn = loop.init?.type === "VariableDeclaration" && loop.init.kind === "let";
  const [name] = boundNames(loop.update.argument);
  return isOwn && declaredNames(loop.init).includes(name!) ? name : undefined;
}

function assignedNames(node: AnyNode): string[] {
  if (node.type === "AssignmentExpression") return boundNames(node.left);
  return node.type === "UpdateExpression" ? boundNames(node.argument) : [];
}

function functionName(node: AnyNode, parent: AnyNode | undefined): string | undefined {
  if (!isFunction(node)) return undefined;
  if (parent?.type === "VariableDeclarator") return nameOf(parent.id);
  if (parent?.type === "AssignmentExpression") return nameOf(parent.left);
  return parent && "key" in parent ? nameOf(parent.key) : node.id?.name;
}
