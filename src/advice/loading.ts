// Advice for a file that does not compile, an import that leads nowhere, and a missing export.
import { posix } from "node:path";
import type { Location } from "../bundle/modules.js";
import { locateLine } from "../bundle/places.js";
import { specifierFor, withoutExtension } from "../intake/resolve.js";
import { unpairedBracket } from "./brackets.js";
import { foreignSyntax } from "./other-languages.js";
import { bareCode, wholeWord } from "./source-text.js";
import { didYouMean, nearest } from "./spelling.js";
import { placeOf, type Advice } from "./types.js";
import { LONGEST_FILE, type OwnFile, type Workspace } from "./workspace.js";

/** Whether the brace that is open at the start of this line is a class's. */
function isInClassBody(lines: string[], line: number): boolean {
  const open: boolean[] = [];
  const before = lines.slice(0, line - 1).join("\n");
  for (const [piece] of before.matchAll(/[^{}]*(?:[{}]|$)/g)) {
    if (piece.endsWith("{")) open.push(/\bclass\b/.test(piece));
    else if (piece.endsWith("}")) open.pop();
  }
  return open.at(-1) === true;
}

function misplacedInClass(code: string): string | undefined {
  const [, word, name] = /\b(let|const|var|function)\s+(\w+)/.exec(code) ?? [];
  if (word === "function") return `A method has no \`function\` before it: write \`${name}(…) {\`.`;
  if (word) return `A field has no \`${word}\` before it: write \`${name} = …\`.`;
  if (!/^\s*this\./.test(code)) return undefined;
  return "This line is outside every method. Move it into one, or declare a field without `this.`.";
}

export function adviseOnSyntax(
  reason: string,
  { file, line }: Location,
  { texts }: Workspace,
): string | undefined {
  const text = Object.hasOwn(texts, file) ? texts[file]! : "";
  if (text.length > LONGEST_FILE || /\.json$/i.test(file)) return undefined;
  // An unclosed string or comment hides the brackets after it.
  if (/Unterminated string/.test(reason)) return "A string on this line lacks its closing quote.";
  if (/Unterminated|multi-line comment/.test(reason)) return undefined;
  const lines = bareCode(text).split("\n");
  const code = lines[line - 1] ?? "";
  return (
    foreignSyntax(code) ??
    unpairedBracket(lines)?.text ??
    (isInClassBody(lines, line) ? misplacedInClass(code) : undefined)
  );
}

export function adviseOnImport(
  specifier: string,
  importer: OwnFile,
  { provided, files }: Workspace,
): string | undefined {
  const paths = [...provided, ...files.map(({ module }) => module)]
    .filter((module) => module !== importer.module)
    .map(({ path }) => withoutExtension(path));
  const written = withoutExtension(posix.basename(specifier)).replace(/^\./, "");
  const names = paths.map((path) => posix.basename(path));
  const name = names.includes(written) ? written : nearest(written, names);
  if (name === undefined) return undefined;
  const meant = specifierFor(paths[names.indexOf(name)]!, importer.module.path);
  return didYouMean(`"${meant.replace(/^\.\/(?=\.\.)/, "")}"`);
}

export function adviseOnExport(name: string, file: OwnFile): Advice | undefined {
  const { module, topLevel, lines } = file;
  const written = topLevel.has(name) ? name : nearest(name, [...module.exportNames, ...topLevel]);
  if (written === undefined || module.exportNames.includes(name)) return undefined;
  const declares = new RegExp(`\\b(class|function|const|let|var)\\s+${wholeWord(written)}`);
  const line = lines.findIndex((code) => declares.test(code)) + 1;
  if (line === 0) return undefined;
  const location = locateLine(file, line);
  const text =
    written === name
      ? `${placeOf(location)} declares \`${name}\`, but does not export it.`
      : `${placeOf(location)} has \`${written}\`. ${didYouMean(name)}`;
  return { text, location, isCause: true };
}
