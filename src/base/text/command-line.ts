/** Means itself in every shell. PowerShell reads a comma as a list, and a leading `@` as a splat. */
const PLAIN = /^[\p{L}\p{M}\p{N}_./:+-][\p{L}\p{M}\p{N}_./:+=@-]*$/u;
/** What bash and zsh still act on between double quotes. */
const ACTIVE_IN_POSIX = /["$`!]|\\(\\|\n|$)/;
/** The same for PowerShell, which takes curly quotes for straight ones. */
const ACTIVE_IN_POWERSHELL = /["$`“”„]/;

/**
 * `word` as one argument of a command that the user will paste. Double quotes serve bash, zsh,
 * PowerShell and cmd alike. A word that they cannot hold is spelt for this system's usual shell.
 */
export function quoted(word: string, platform: NodeJS.Platform = process.platform): string {
  if (PLAIN.test(word)) return word;
  if (platform !== "win32") {
    return ACTIVE_IN_POSIX.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
  }
  if (ACTIVE_IN_POWERSHELL.test(word)) return `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;
  // A Windows program reads a backslash before the closing quote as an escape.
  return `"${word.replace(/\\+$/, "$&$&")}"`;
}

/** A command to print, with each word quoted where it needs it. */
export function commandLine(words: readonly string[]): string {
  return words.map((word) => quoted(word)).join(" ");
}
