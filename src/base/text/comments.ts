// Strings are matched so that the "//" of an address starts no comment.
const STRING_OR_COMMENT = /((["'`])(?:\\.|(?!\2).){0,1000}\2?)|\/\*[^]*?(?:\*\/|$)|\/\/.*/g;

/** A script's text without its comments. It takes linear time, whatever the text holds. */
export function withoutComments(text: string): string {
  return text.replace(STRING_OR_COMMENT, "$1");
}
