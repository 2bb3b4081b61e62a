// esbuild renames a class or function that shadows another, as `Vec2` or `_Color`. Its own way of
// keeping names costs a call for every closure made, so only these get their names back.
import type { AnyNode } from "acorn";
import { full } from "acorn-walk";
import type { TextEdit } from "./modules.js";
import { isFunction, nameOf, type Syntax } from "./syntax.js";

/** Gives the name that `source` has for a name in its compiled form. */
export function writtenNames(source: string): (compiled: string) => string {
  let words: Set<string> | undefined;
  return (compiled) => {
    if (!/^_|\d$/.test(compiled)) return compiled;
    words ??= new Set(source.match(/[\p{ID_Continue}$]+/gu));
    for (let name = compiled; name !== ""; name = name.slice(0, -1)) {
      const written = [name, name.replace(/^_/, "")].find((each) => words!.has(each));
      if (written && !/^\d/.test(written)) return written;
      if (!/\d$/.test(name)) break;
    }
    return compiled;
  };
}

export function renamingEdits(syntax: Syntax, source: string): TextEdit[] {
  const writtenAs = writtenNames(source);
  const edits: TextEdit[] = [];
  const insert = (at: number, text: string): number => edits.push({ start: at, end: at, text });
  syntax.visit((node, around) => {
    const isClass = node.type === "ClassDeclaration" || node.type === "ClassExpression";
    if (!isClass && !isFunction(node)) return;
    const parent = around.at(-2)!;
    const name = nameOf(node.id ?? (parent.type === "VariableDeclarator" ? parent.id : undefined));
    if (name === undefined || writtenAs(name) === name) return;
    const written = JSON.stringify(writtenAs(name));
    if (!node.id) {
      // What has no name of its own takes that of its field.
      insert(node.start, `{ ${written}: `);
      insert(node.end, ` }[${written}]`);
    } else if (isClass) {
      const uses = node.type === "ClassExpression" && renamedBack(node, name, writtenAs(name));
      if (uses) uses.forEach((edit) => edits.push(edit));
      else insert(node.body.start + 1, `static get name() { return ${written}; }`);
    } else if (node.type === "FunctionDeclaration" && isBlock(parent))
      insert(node.end, `({}).constructor.defineProperty(${name}, "name", { value: ${written} });`);
  });
  return edits;
}

/** The engine's own messages ignore a `name`, so a class takes its own back where that is free. */
function renamedBack(node: AnyNode, compiled: string, written: string): TextEdit[] | undefined {
  const edits: TextEdit[] = [];
  let isTaken = false;
  full(node, ({ type, start, end, ...rest }) => {
    const name = type === "Identifier" && "name" in rest ? rest.name : undefined;
    if (name === compiled) edits.push({ start, end, text: written });
    isTaken ||= name === written;
  });
  return isTaken ? undefined : edits;
}

function isBlock({ type }: AnyNode): boolean {
  return type === "BlockStatement" || type === "Program";
}
