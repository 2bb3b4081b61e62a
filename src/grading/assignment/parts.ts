function simplified(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, "");
}

/** The part that a person means by `typed`, whatever its letter case, spaces, hyphens and underscores. */
export function findPart(parts: readonly string[], typed: string): string | undefined {
  return (
    parts.find((part) => part === typed) ??
    parts.find((part) => simplified(part) === simplified(typed))
  );
}
