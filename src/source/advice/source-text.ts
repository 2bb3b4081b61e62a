// Reads source as text, for what the syntax tree lacks: types, and files that do not compile.

const COMMENT_OR_TEXT =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`(?:\\[^]|[^`\\])*`?|(?<=[=(,:] ?)\/(?:\\.|[^/\\\n]){1,200}\//g;

/** The text with spaces in place of its comments, and of what its strings and patterns hold. */
export function bareCode(text: string): string {
  return text.replace(COMMENT_OR_TEXT, (found) => {
    const blank = found.replace(/[^\n]/g, " ");
    return found[0] === "/" ? blank : `"${blank.slice(1)}`;
  });
}

export function wordsIn(text: string): string[] {
  return text.match(/[A-Za-z_$][\w$]*/g) ?? [];
}

/** A name as a piece of a pattern, which matches it as a whole word. */
export function wholeWord(name: string): string {
  return `(?<![\\w$])${name.replace(/\W/g, "\\$&")}(?![\\w$])`;
}
