// Puts a call into every loop, through which the sandbox can find one that runs on and stop it.
import type { AnyNode } from "acorn";
import { LOOP } from "../../base/node/catalogue.js";
import type { TextEdit } from "./modules.js";
import { boundNames, declaredNames, isFunction, nameOf, type Syntax } from "./syntax.js";

const LOOP_TYPES = /^(While|DoWhile|For|ForIn|ForOf)Statement$/;

export function loopEdits(syntax: Syntax): TextEdit[] {
  const edits: TextEdit[] = [];
  const recursive = new Set<AnyNode>();
  /** Loops that hold another loop, or that change their own counter. */
  const irregular = new Set<AnyNode>();
  const insert = (at: number, text: string): number => edits.push({ start: at, end: at, text });
  syntax.visit((node, around) => {
    const isLoop = LOOP_TYPES.test(node.type);
    const assigned = assignedNames(node);
    for (const outer of isLoop || assigned.length > 0 ? around : []) {
      if (outer === node || outer.type !== "ForStatement" || outer.update === node) continue;
      if (isLoop || assigned.includes(counterOf(outer)!)) irregular.add(outer);
    }
    if (node.type === "CallExpression") {
      const callee = nameOf(node.callee);
      const caller = around.find(
        (each, at) => callee && functionName(each, around[at - 1]) === callee,
      );
      if (caller) recursive.add(caller);
    }
    if (!isLoop && !recursive.has(node)) return;
    const { body } = node as AnyNode & { body: AnyNode };
    const call = watcherCall(node, irregular.has(node) ? undefined : counterOf(node));
    if (body.type === "BlockStatement") {
      // "use strict" counts only as a function's first statement.
      const directive = body.body.findLast((statement) => "directive" in statement);
      insert(directive?.end ?? body.start + 1, `${call};`);
    } else {
      insert(body.start, isFunction(node) ? `(${call}, ` : `{${call};`);
      insert(body.end, isFunction(node) ? ")" : "}");
    }
  });
  return edits;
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
