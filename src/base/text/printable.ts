// Control characters drive a terminal, and direction marks reorder the text around them.
const UNSAFE = /(?![\n\t])[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** A user's text with anything that a terminal or XML would act on spelled out as an escape. */
export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNSAFE, (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** As `printable`, for a name or a table cell that must stay on one line. */
export function printableLine(text: string): string {
  return printable(text).replace(/[\n\t]/g, " ");
}
