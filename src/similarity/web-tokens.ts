// Reads pages, templates and style sheets as tokens. Any text will do, since browsers forgive all.
import { isMarkupFile, isStyleFile } from "../base/file-kinds.js";
import { compareText } from "../intake/file-names.js";
import { textTokens, type Piece, type Token } from "./tokens.js";

/** A file's text in each language. The rest is blanked out, so that offsets and lines stay true. */
export type Languages = Partial<Record<"script" | "markup" | "style", string>>;

// Every pattern takes an unclosed construct to the end, so that no text is searched twice.
const COMMENT_OR_BLOCK = /<!--[^]*?(?:-->|$)|(<(script|style)\b[^<>]*>)([^]*?)(?=<\/\2|$)/gi;
const OTHER_SCRIPT_TYPE = /\btype=(?!["']?(module|text\/(babel|[jt]\w*script)))/i;
const TAG_OR_TEXT = /<([/!?]?[a-z][\w:.-]*)((?:"[^"]*"?|'[^']*'?|[^<>"']+){0,400})>?|<?[^<]+/gi;
const ATTRIBUTE = /([^\s=/"']+)(?:\s*=\s*(?:"([^"]*)"?|'([^']*)'?|(\S+)))?/g;
const SECTION = /^(body|header|nav|main|section|article|aside|footer|form|table|dialog)$/;
const HOLDS_NAMES = /^(class|id|for|name|ref)$/;
/** Vue's attributes and its braces hold code. */
const HOLDS_CODE = /^(v-|[:@#])/;
const BRACES = /\{\{([^{}]*)\}\}/;
const STYLE_COMMENT = /\/\*[^]*?(?:\*\/|$)|^[ \t]*\/\/.*/gm;
const STYLE_CLAUSE = /((?:"[^"\n]*"?|'[^'\n]*'?|[^{};"']+){0,400})([{};]?)/g;
const STYLE_WORD = /"[^"]*"?|'[^']*'?|[.#$]?[\w%-]+(?:\.\d[\w%]*)?|[>+~:*]/g;

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

export function languagesOf(path: string, text: string): Languages {
  if (isStyleFile(path)) return { style: text };
  if (!isMarkupFile(path) && !/\.(vue|svelte)$/i.test(path)) return { script: text };
  const parts = { script: "", markup: "", style: "" };
  const add = (language: keyof Languages | undefined, part: string): void => {
    for (const each of ["script", "markup", "style"] as const)
      parts[each] += each === language ? part : blank(part);
  };
  let done = 0;
  for (const { 0: whole, 1: tag = "", 2: name, index } of text.matchAll(COMMENT_OR_BLOCK)) {
    const isScript = name?.toLowerCase() === "script";
    const language = isScript ? "script" : "style";
    add("markup", text.slice(done, index) + tag);
    const isRead = name && !(isScript && OTHER_SCRIPT_TYPE.test(tag));
    add(isRead ? language : undefined, whole.slice(tag.length));
    done = index + whole.length;
  }
  add("markup", text.slice(done));
  return parts;
}

/** Gives the line of each offset. The offsets must not decrease. */
function lineCounter(text: string): (offset: number) => number {
  let [line, counted] = [1, 0];
  return (offset) => {
    for (; counted < offset; counted++) if (text[counted] === "\n") line++;
    return line;
  };
}

function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

function byFirstToken([a]: Token[], [b]: Token[]): number {
  return compareText(a!.text, b!.text);
}

function codeTokens(code: string, line: number): Token[] {
  return (code.match(/[\w$]+|[^\s\w$(),"']+/g) ?? []).map((text) => {
    const kind = /^\d/.test(text) ? "value" : /^[\w$]/.test(text) ? "name" : "syntax";
    return { kind, text, line };
  });
}

function attributeTokens(written: string, value: string, line: number): Token[] {
  const name = written.toLowerCase();
  const label: Token = { kind: "syntax", text: `${name}=`, line };
  if (HOLDS_CODE.test(name)) return [label, ...codeTokens(value, line)];
  if (!HOLDS_NAMES.test(name)) return [label, ...textTokens(value, line)];
  return [
    label,
    ...(value.match(/\S+/g) ?? []).map((text): Token => ({ kind: "name", text, line })),
  ];
}

/** A page, cut at each section. Closing tags, comments and the order of attributes do not count. */
export function markupPieces(text: string): Piece[] {
  const lineAt = lineCounter(text);
  const pieces: Piece[] = [];
  for (const { 0: whole, 1: tag, 2: attributes = "", index } of text.matchAll(TAG_OR_TEXT)) {
    if (whole.trim() === "") continue;
    const start = index + indentOf(whole);
    const line = lineAt(start);
    if (pieces.length === 0 || SECTION.test(tag?.toLowerCase() ?? ""))
      pieces.push({ start, end: start, firstLine: line, tokens: [] });
    const piece = pieces.at(-1)!;
    piece.end = index + whole.trimEnd().length;
    let tokens: Token[] = [];
    if (tag === undefined) {
      const parts = whole.split(BRACES);
      tokens = parts.flatMap((part, at) => (at % 2 ? codeTokens : textTokens)(part, line));
    } else if (/^[a-z]/i.test(tag)) {
      const isComponent = /-|^[A-Z].*[a-z]/.test(tag);
      const sorted = [...attributes.matchAll(ATTRIBUTE)]
        .map(([, name, ...value]) => attributeTokens(name!, value.join(""), line))
        .sort(byFirstToken);
      const kind = isComponent ? "name" : "syntax";
      tokens = [{ kind, text: `<${tag.toLowerCase()}`, line }, ...sorted.flat()];
    }
    for (const token of tokens) piece.tokens.push(token);
  }
  return pieces;
}

function styleTokens(clause: string, line: number, isSelector: boolean): Token[] {
  return (clause.match(STYLE_WORD) ?? []).flatMap((word): Token | [] => {
    const text = word
      .toLowerCase()
      .replaceAll("'", '"')
      .replace(/^0(?=\.\d)/, "");
    if (/^(--|\$)/.test(text) || (isSelector && /^[.#]/.test(text)))
      return { kind: "name", text, line };
    if (text === ":" && !isSelector) return [];
    return { kind: /^-?[\d.#"]/.test(text) ? "value" : "syntax", text, line };
  });
}

/** Each rule of a style sheet. Comments and the order of its declarations do not count. */
export function stylePieces(written: string): Piece[] {
  const text = written.replace(STYLE_COMMENT, blank);
  const lineAt = lineCounter(text);
  const pieces: Piece[] = [];
  const open: { piece: Piece; declarations: Token[][] }[] = [];
  for (const { 0: whole, 1: clause = "", 2: mark, index } of text.matchAll(STYLE_CLAUSE)) {
    const start = index + indentOf(clause);
    const firstLine = lineAt(start);
    const tokens = styleTokens(clause, firstLine, mark === "{");
    if (mark === "{")
      open.push({ piece: { start, end: start, firstLine, tokens }, declarations: [] });
    else if (tokens.length > 0) open.at(-1)?.declarations.push(tokens);
    const closed = mark === "}" || whole === "" ? open.pop() : undefined;
    if (!closed) continue;
    const { piece, declarations } = closed;
    const all = [...piece.tokens, ...declarations.sort(byFirstToken).flat()];
    pieces.push({ ...piece, end: index + whole.length, tokens: all });
  }
  return pieces;
}
