// The lines of a student's own code that their tests never run.
import type { AnyNode } from "acorn";
import type { Location } from "../../../base/failure.js";
import type { Sources, TypeScriptOptions } from "../../../base/sources.js";
import { codeFilesOf } from "../../../intake/test-files.js";
import { compile, guessTypeScript } from "../../../source/bundle/compile.js";
import { CompilerBudget } from "../../../source/bundle/compiler-budget.js";
import { applyEdits } from "../../../source/bundle/link.js";
import type { TextEdit } from "../../../source/bundle/modules.js";
import { locateOffset } from "../../../source/bundle/places.js";
import { readSyntax } from "../../../source/bundle/syntax.js";
import type { FileResult } from "../types.js";

const GROUP = "$gbReached";
const REACHED = `(globalThis.${GROUP} ??= {})`;

/** A student's files with a probe before each statement. A probe's number is its place in `lines`. */
export interface Probed {
  sources: Sources;
  lines: Location[];
}

/** Where a probe can go, directly within `node`. */
function probedIn(node: AnyNode): AnyNode[] {
  if (node.type === "BlockStatement") return node.body.filter((each) => !("directive" in each));
  if (node.type === "SwitchCase") return node.consequent;
  if (node.type === "IfStatement") return [node.consequent, node.alternate ?? []].flat();
  const hasBody = /^(While|For\w*)Statement$|^ArrowFunctionExpression$/.test(node.type);
  return hasBody ? [(node as { body: AnyNode }).body] : [];
}

export async function withProbes(
  sources: Sources,
  typescript: TypeScriptOptions = guessTypeScript(Object.values(sources.files)),
): Promise<Probed> {
  const probed: Probed = { sources: { ...sources, files: { ...sources.files } }, lines: [] };
  for (const path of codeFilesOf(sources)) {
    const text = sources.files[path]!;
    const compiled = await compile(path, text, new CompilerBudget(), { typescript });
    if ("error" in compiled) continue;
    const insertions: TextEdit[] = [];
    readSyntax(compiled.javascript).visit((node) => {
      for (const { type, start, end } of probedIn(node)) {
        const line = locateOffset({ path, text, ...compiled }, start);
        if (!line || /^(BlockStatement|FunctionDeclaration)$/.test(type)) continue;
        const probe = `${REACHED}[${probed.lines.push(line) - 1}] = true`;
        const [before, after] = /^(BlockStatement|SwitchCase)$/.test(node.type)
          ? [`;${probe};`, ""]
          : node.type === "ArrowFunctionExpression"
            ? [`(${probe}, `, ")"]
            : [`{${probe};`, "}"];
        insertions.unshift({ start, end: start, text: before });
        insertions.push({ start: end, end, text: after });
      }
    });
    insertions.sort((a, b) => a.start - b.start);
    probed.sources.files[path] = applyEdits(insertions, compiled.javascript);
  }
  return probed;
}

/** Goes after the student's tests: one more for each probe, which passes if it was reached. */
export function probeTests({ lines }: Probed): string {
  return `
;describe("${GROUP}", () => {
  for (let probe = 0; probe < ${lines.length}; probe++)
    it(String(probe), () => { if (!globalThis.${GROUP}?.[probe]) throw new Error("${GROUP}"); });
});`;
}

/** Undefined if the probes' tests did not all run. */
export function unreachedLines({ lines }: Probed, { tests }: FileResult): Location[] | undefined {
  const probes = tests.filter(({ titles }) => titles[0] === GROUP);
  if (probes.length !== lines.length) return undefined;
  const missed = probes
    .filter(({ outcome }) => outcome.kind !== "passed")
    .map(({ titles }) => lines[Number(titles[1])]!);
  const byPlace = new Map(missed.map((each) => [`${each.file}:${each.line}`, each]));
  return [...byPlace.values()].sort((a, b) =>
    a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1,
  );
}
