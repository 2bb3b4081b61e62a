// A compiler notices a missing brace only further down. The indentation says where it belongs.

const CLOSERS: Record<string, string> = { "{": "}", "(": ")", "[": "]" };

function count(code: string, character: string): number {
  return code.split(character).length - 1;
}

/**
 * The first brace that the indentation disagrees with: one that is still open where the code
 * steps back out, or a closing one that is deeper than the line that opened its block.
 */
function firstMisfit(lines: string[], opener: string): { open?: number; closing?: number } {
  const open: { line: number; indent: number }[] = [];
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
      if (bracket === opener) open.push({ line, indent: statementIndent });
      else if (bracket === CLOSERS[opener] && !open.pop()) return { closing: line };
    }
    if (code.endsWith("{")) depth = 0;
  }
  return { open: open.at(-1)?.line };
}

/** Advice on a bracket that has no partner. `lines` hold no comments and no strings. */
export function unpairedBracket(lines: string[]): string | undefined {
  const code = lines.join("\n");
  const isIndented = lines.some((line) => /^\s+\S/.test(line));
  for (const [opener, closer] of Object.entries(CLOSERS)) {
    const surplus = count(code, opener) - count(code, closer);
    if (surplus === 0) continue;
    const { open, closing } = isIndented ? firstMisfit(lines, opener) : ({} as never);
    if (surplus > 0) {
      const guess = open ? ` It seems to be the one for the \`${opener}\` on line ${open}.` : "";
      return `A closing \`${closer}\` is missing.${guess}`;
    }
    const text = `There is a \`${closer}\` too many, or an opening \`${opener}\` is missing.`;
    return closing ? `${text} Look at line ${closing}, and just above it.` : text;
  }
  return undefined;
}
