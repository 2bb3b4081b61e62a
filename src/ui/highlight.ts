import hljs from "highlight.js/lib/core";
import css from "highlight.js/lib/languages/css";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import { isMarkupFile, isStyleFile } from "../base/file-kinds.js";
import { markup } from "../base/text/html.js";
import { printable } from "../base/text/printable.js";

// The grammar of pages asks for its scripts and styles by these names, and that of JSX for "xml".
hljs.registerLanguage("javascript", typescript);
hljs.registerLanguage("css", css);
hljs.registerLanguage("xml", xml);

// The highlighter's time grows with the square of a line's length. Beyond these, code stays plain.
const LONGEST_FILE = 60_000;
const LONGEST_LINE = 500;

/** A file's lines as an editor numbers them, with control characters spelled out. */
export function printableLines(text: string): string[] {
  return printable(text.replace(/\r(?!\n)/g, "\n").trimEnd()).split("\n");
}

function languageOf(path: string): string | undefined {
  if (/\.([cm]?[jt]sx?|json)$/i.test(path)) return "javascript";
  if (isMarkupFile(path) || /\.(vue|svelte|svg|xml)$/i.test(path)) return "xml";
  return isStyleFile(path) ? "css" : undefined;
}

/** Markup for each line. The code in it is escaped, and no element spans two lines. */
export function highlightLines(path: string, text: string): string[] {
  const lines = printableLines(text);
  const language = languageOf(path);
  if (!language || text.length > LONGEST_FILE || lines.some(({ length }) => length > LONGEST_LINE))
    return lines.map((line) => markup`${line}`.markup);

  const open: string[] = [];
  const { value } = hljs.highlight(lines.join("\n"), { language });
  return value.split("\n").map((line) => {
    const reopened = open.at(-1) ?? "";
    let depth = reopened ? 1 : 0;
    // Only the innermost element is carried over, so deep nesting cannot swell every line.
    const own = line.replace(/<span[^>]*>|<\/span>/g, (tag) => {
      if (tag !== "</span>") {
        open.push(tag);
        depth++;
        return tag;
      }
      open.pop();
      if (--depth > 0 || open.length === 0) return tag;
      depth = 1;
      return tag + open.at(-1);
    });
    return reopened + own + "</span>".repeat(depth);
  });
}
