import { readFileSync } from "node:fs";
import ts from "typescript";
import { seededRandom } from "../../src/sandbox/values/random.js";

const IMPORTS =
  'import { Color, NORTH, SOUTH, EAST, WEST, CENTER, ROCK, PAPER, SCISSORS, type CritterInfo } from "./critter";';
const FIXED_NAMES = new Set(["Wolf", "fight", "getColor", "getMove", "toString", "next", "length"]);

export const wolves = readFileSync(new URL("../fixtures/wolves.txt", import.meta.url), "utf8")
  .split(/^===.*\n/m)
  .slice(1)
  .map((body) => `${IMPORTS}\n\nexport class Wolf {\n${body.replace(/^(?=.)/gm, "  ")}}\n`);

/**
 * A copy with new names, comments, layout and order of members, and without types. A `thorough`
 * copier also changes a third of the numbers, scatters idle statements and adds a method.
 */
export function disguise(text, seed, thorough = false) {
  const random = seededRandom(seed);
  const make = ts.factory;
  const names = new Map();
  function noteNames(node) {
    const declares =
      ts.isVariableDeclaration(node) ||
      ts.isParameter(node) ||
      ts.isBindingElement(node) ||
      ts.isClassElement(node);
    const name = declares && node.name && ts.isIdentifier(node.name) && node.name.text;
    if (name && !FIXED_NAMES.has(name) && !names.has(name)) names.set(name, `thing${names.size}`);
    ts.forEachChild(node, noteNames);
  }
  const idle = () =>
    make.createVariableStatement(undefined, [
      make.createVariableDeclaration(
        `spare${Math.floor(random() * 1e6)}`,
        undefined,
        undefined,
        make.createNumericLiteral(0),
      ),
    ]);

  const transform = (context) => (file) => {
    function visit(original) {
      const node = ts.visitEachChild(original, visit, context);
      if (ts.isIdentifier(node)) return make.createIdentifier(names.get(node.text) ?? node.text);
      if (ts.isNumericLiteral(node) && thorough && random() < 1 / 3)
        return make.createNumericLiteral(Number(node.text) + 1);
      if (ts.isBlock(node))
        return make.createBlock(
          node.statements.flatMap((each) =>
            thorough && random() < 0.25 ? [idle(), each] : [each],
          ),
          true,
        );
      if (ts.isReturnStatement(node))
        return ts.addSyntheticLeadingComment(
          node,
          ts.SyntaxKind.MultiLineCommentTrivia,
          " my own idea ",
        );
      if (!ts.isClassDeclaration(node)) return node;
      const members = node.members
        .map((member) => ({ member, place: random() }))
        .sort((a, b) => a.place - b.place);
      return make.updateClassDeclaration(
        node,
        node.modifiers,
        node.name,
        undefined,
        undefined,
        members.map(({ member }) => member),
      );
    }
    noteNames(file);
    return visit(file);
  };
  const compilerOptions = { target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.ESNext };
  const copy = ts.transpileModule(text, {
    compilerOptions,
    transformers: { after: [transform] },
  }).outputText;
  const padding = `  unused(list) { return list.concat(${seed}).join("-").padEnd(${seed} * list.length, "x").trim(); }\n`;
  return thorough ? copy.replace(/^}/m, `${padding}}`) : copy;
}
