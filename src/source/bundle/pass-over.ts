// Links a student's file again, so that a statement at its top level can be found and left out.
import type { AnyNode } from "acorn";
import type { TextEdit } from "./modules.js";
import { declaredNames, type Syntax } from "./syntax.js";

export interface PassingOver {
  /** Where the statements to leave out start. */
  offsets: number[];
  /** Each statement tells the host when it is reached. */
  traced: boolean;
}

/** The offset that a traced module reports when it has run to its end. */
export const FINISHED = -1;

const CANNOT_THROW = /^(Import|ExportAll|Function)Declaration$/;

function unwrapped(statement: AnyNode): AnyNode | null | undefined {
  return statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
}

/** The edits, and the expression that takes the place of each name that is left undeclared. */
export function passOver(
  { program, visit }: Syntax,
  { offsets, traced }: PassingOver,
  tools: string,
): { edits: TextEdit[]; replacements: [string, string][]; epilogue: string } {
  const edits: TextEdit[] = [];
  const replacements: [string, string][] = [];
  const insert = (at: number, text: string): number => edits.push({ start: at, end: at, text });
  const awaiting = new Set<AnyNode>();
  visit((node, around) => {
    if (node.type === "AwaitExpression" && !around.some((outer) => "params" in outer))
      awaiting.add(around[1]!);
  });
  for (const statement of program.body) {
    const node = unwrapped(statement);
    if (!node || CANNOT_THROW.test(node.type) || "directive" in node) continue;
    const names = declaredNames(node);
    const canGo =
      node.type !== "ExportDefaultDeclaration" && !(names.length > 0 && awaiting.has(statement));
    if (!canGo || !offsets.includes(statement.start)) {
      if (traced) insert(statement.start, `${tools}.reach(${canGo ? statement.start : FINISHED});`);
    } else if (names.length === 0) {
      // A `var` inside it is still declared.
      insert(node.start, "if (false) {");
      insert(node.end, "}");
    } else {
      // Each use of a name runs its declaration, and so throws the same error from the same line.
      const redo = `${tools}$redo${statement.start}`;
      const reason = `${names.join(" and ")} could not be given a value when the file was loaded`;
      insert(node.start, `function ${redo}() {`);
      insert(node.end, `;throw new ReferenceError(${JSON.stringify(reason)});}`);
      for (const name of names) replacements.push([name, `(0, ${redo}())`]);
    }
  }
  return { edits, replacements, epilogue: traced ? `\n;${tools}.reach(${FINISHED});` : "" };
}
