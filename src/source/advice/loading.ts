// Advice for a file that does not compile, an import that leads nowhere, and a missing export.
import { posix } from "node:path";
import { withoutExtension } from "../../base/module-paths.js";
import { captures } from "../../base/text/captures.js";
import { locateLine } from "../bundle/places.js";
import { unpairedBracket } from "./brackets.js";
import { foreignSyntax } from "./other-languages.js";
import { bareCode, wholeWord } from "./source-text.js";
import { didYouMean, nearest } from "./spelling.js";
import { placeOf, type Advice } from "./types.js";
import { importPath, LONGEST_FILE, type OwnFile, type Workspace } from "./workspace.js";

const KEYWORDS = (
  "async await break case class const else export extends final from function implements import " +
  "interface let new private protected public readonly return static throw throws type typeof var while"
).split(" ");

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

/** A word that opens a statement and stands directly before another, as only a keyword can. */
const OPENING_WORD = /(?:^|[{;(}]) *([A-Za-z]+)(?= +(?!(?:in|of|as|instanceof)\b)[\w$"{[])/g;

function misspeltKeyword(code: string): string | undefined {
  for (const word of captures(OPENING_WORD, code.trim().replace(/^export /, ";"))) {
    const meant = KEYWORDS.includes(word) ? undefined : nearest(word, KEYWORDS);
    // With a capital it may be a Java type.
    if (meant && (/^[a-z]/.test(word) || meant === word.toLowerCase()))
      return `This line has \`${word}\`. ${didYouMean(meant)}`;
  }
  return undefined;
}

function missingComma(error: string, lines: string[], line: number): string | undefined {
  if (!/Expected "[\]})]" but found "(?![;{}\])])/.test(error)) return undefined;
  const above = lines.slice(0, line - 1).findLastIndex((code) => code.trim() !== "");
  const isUnended = /[\w$")\]}] *$/.test(lines[above] ?? "");
  return `Is a comma missing ${isUnended && !/, *\S/.test(lines[line - 1]!) ? `at the end of line ${above + 1}` : "before that"}?`;
}

/** `text` is the file that does not compile, and `line` is where the compiler stopped. */
export function adviseOnSyntax(error: string, text: string, line: number): string | undefined {
  if (text.length > LONGEST_FILE) return undefined;
  // An unclosed string or comment hides the brackets after it.
  if (/Unterminated string/.test(error)) return "A string on this line lacks its closing quote.";
  if (/Unterminated|multi-line comment/.test(error)) return undefined;
  const lines = bareCode(text).split("\n");
  const code = lines[line - 1] ?? "";
  return (
    misspeltKeyword(code) ??
    foreignSyntax(code) ??
    unpairedBracket(lines) ??
    (isInClassBody(lines, line) ? misplacedInClass(code) : undefined) ??
    missingComma(error, lines, line)
  );
}

export function adviseOnImport(
  specifier: string,
  importer: OwnFile,
  { importable }: Workspace,
): string | undefined {
  const others = importable.filter((module) => module !== importer.module);
  const names = others.map(({ path }) => withoutExtension(posix.basename(path)));
  const written = withoutExtension(posix.basename(specifier)).replace(/^\./, "");
  const meant =
    others[names.indexOf(names.includes(written) ? written : (nearest(written, names) ?? ""))];
  return meant && didYouMean(`"${importPath(meant, importer)}"`);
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
