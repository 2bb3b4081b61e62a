// Puts a call into every loop, through which the sandbox can find one that runs on and stop it.
import type { AnyNode } from "acorn";
import type { Edit } from "./modules.js";
import { isFunction, nameOf, type Syntax } from "./syntax.js";

/** The name under which a module gets that function. Its argument is the loop's offset. */
export const LOOP = "$gb$loop";

const LOOP_TYPES = /^(While|DoWhile|For|ForIn|ForOf)Statement$/;

export function loopEdits(syntax: Syntax): Edit[] {
  const edits: Edit[] = [];
  const recursive = new Set<AnyNode>();
  const insert = (at: number, text: string): number => edits.push({ start: at, end: at, text });
  syntax.visit((node, around) => {
    if (node.type === "CallExpression") {
      const callee = nameOf(node.callee);
      const caller = around.find(
        (each, at) => callee && functionName(each, around[at - 1]) === callee,
      );
      if (caller) recursive.add(caller);
    }
    if (!LOOP_TYPES.test(node.type) && !recursive.has(node)) return;
    const { body } = node as AnyNode & { body: AnyNode };
    const call = `${LOOP}(${node.start})`;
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

function functionName(node: AnyNode, parent: AnyNode | undefined): string | undefined {
  if (!isFunction(node)) return undefined;
  if (parent?.type === "VariableDeclarator") return nameOf(parent.id);
  if (parent?.type === "AssignmentExpression") return nameOf(parent.left);
  return parent && "key" in parent ? nameOf(parent.key) : node.id?.name;
}
