// A compiler notices a missing brace only further down. The indentation says where it belongs.

interface Opened {
  bracket: string;
  line: number;
  indent: number;
}

const CLOSERS: Record<string, string> = { "{": "}", "(": ")", "[": "]" };

function count(code: string, character: string): number {
  return code.split(character).length - 1;
}

/**
 * The first brace that the indentation disagrees with: one that is still open where the code
 * steps back out, or a closing one that is deeper than the line that opened its block.
 */
function firstMisfit(lines: string[], opener: string): { open?: number; closing?: number } {
  const open: Opened[] = [];
  let statementIndent = 0;
  let depth = 0;
  for (const [index, text] of lines.entries()) {
    const [code, line] = [text.trim(), index + 1];
    if (code === "") continue;
    const indent = text.replaceAll("\t", "    ").search(/\S/);
    const inner = open.at(-1);
    const closes = /^[)\]}]/.test(code);
    if (inner && (closes ? indent < inner.indent : indent <= inner.indent)) {
      if (!/^(case\b|default\b|\{)/.test(code)) return { open: inner.line };
    }
    if (inner && opener === "{" && code[0] === "}" && indent > inner.indent)
      return { closing: line };
    // A block that follows a condition of several lines is as deep as the first of them.
    if (depth <= 0 || code[0] === "{" || opener !== "{") statementIndent = indent;
    depth += count(code, "(") - count(code, ")");
    for (const bracket of code) {
      if (bracket === opener) open.push({ bracket, line, indent: statementIndent });
      else if (bracket === CLOSERS[opener] && !open.pop()) return { closing: line };
    }
    if (code.endsWith("{")) depth = 0;
  }
  return { open: open.at(-1)?.line };
}

/** `lines` hold no comments and no strings. `line` is a guess, and may be absent. */
export function unpairedBracket(lines: string[]): { text: string; line?: number } | undefined {
  const code = lines.join("\n");
  const isIndented = lines.some((line) => /^\s+\S/.test(line));
  for (const [opener, closer] of Object.entries(CLOSERS)) {
    const surplus = count(code, opener) - count(code, closer);
    if (surplus === 0) continue;
    const { open, closing } = isIndented ? firstMisfit(lines, opener) : ({} as never);
    if (surplus > 0) {
      const guess = open ? ` It seems to be the one for the \`${opener}\` on line ${open}.` : "";
      return { text: `A closing \`${closer}\` is missing.${guess}`, line: open };
    }
    const text = `There is a \`${closer}\` too many, or an opening \`${opener}\` is missing.`;
    return {
      text: closing ? `${text} Look at line ${closing}, and just above it.` : text,
      line: closing,
    };
  }
  return undefined;
}
