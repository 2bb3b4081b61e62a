import { parse } from "@babel/parser";
import { isExpression, traverse } from "@babel/types";
import { Instrumenter } from "@stryker-mutator/instrumenter";

/** One small change to one of the solution's files. */
export interface Mutant {
  file: string;
  line: number;
  /** The code that was replaced and its replacement, each on one line: "a < b → a <= b". */
  change: string;
  /** The whole file, changed. */
  text: string;
}

interface Edit {
  start: number;
  end: number;
  replacement: string;
}

const ignore = (): void => undefined;
const no = (): boolean => false;
const SILENT = {
  ...{ trace: ignore, debug: ignore, info: ignore, warn: ignore, error: ignore, fatal: ignore },
  ...{ isTraceEnabled: no, isDebugEnabled: no, isInfoEnabled: no },
  ...{ isWarnEnabled: no, isErrorEnabled: no, isFatalEnabled: no },
};

async function strykerEdits(name: string, content: string): Promise<Edit[]> {
  const options = { plugins: null, excludedMutations: [], ignorers: [] };
  const { mutants } = await new Instrumenter(SILENT).instrument(
    [{ name, content, mutate: true }],
    options,
  );
  const lineStarts = [0, ...Array.from(content.matchAll(/\n/g), ({ index }) => index + 1)];
  const offset = ({ line, column }: { line: number; column: number }): number =>
    lineStarts[line]! + column;
  return mutants.map(({ location, replacement }) => ({
    start: offset(location.start),
    end: offset(location.end),
    replacement,
  }));
}

export async function mutantsOf(file: string, text: string): Promise<Mutant[]> {
  if (file.endsWith(".json")) return [];
  const edits = await strykerEdits(file, text);
  const expressions = new Set<string>();
  traverse(
    parse(text, { sourceType: "unambiguous", plugins: ["typescript", "decorators"] }),
    (node, ancestors) => {
      const [start, end] = [node.start!, node.end!];
      const parent = ancestors.at(-1);
      if (parent?.node.type === "TSLiteralType") return;
      // A statement's whole expression needs no brackets, and they could join it to the line before.
      if (isExpression(node) && parent?.node.type !== "ExpressionStatement")
        expressions.add(`${start} ${end}`);
      // Stryker leaves numbers alone, and off by one is the commonest mistake of all.
      if (node.type !== "NumericLiteral" || parent?.key === "key") return;
      edits.push(
        ...[1, -1].map((step) => ({ start, end, replacement: String(node.value + step) })),
      );
    },
  );
  const oneLine = (code: string): string => code.replace(/\s+/g, " ");
  return edits
    .sort((a, b) => a.start - b.start)
    .map(({ start, end, replacement }) => {
      const needsBrackets =
        expressions.has(`${start} ${end}`) && !/^(\w+|"[^"]*"|\[\])$/.test(replacement);
      return {
        file,
        line: text.slice(0, start).split("\n").length,
        change: `${oneLine(text.slice(start, end))} → ${oneLine(replacement)}`,
        text:
          text.slice(0, start) +
          (needsBrackets ? `(${replacement})` : replacement) +
          text.slice(end),
      };
    });
}
