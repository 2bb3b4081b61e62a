let listener = (warning: string): void => process.emitWarning(warning, "GraderWarning");
const announced = new Set<string>();

/** Says where warnings about a grader go. Without it they are warnings of the process. */
export function onGraderWarning(listen: typeof listener): void {
  listener = listen;
}

/** A command may pack one grader several times, and each warning is still given once. */
export function announce(id: string, warnings: string[]): void {
  for (const text of warnings.map((warning) => `${id}/${warning}`)) {
    if (!announced.has(text)) listener(text);
    announced.add(text);
  }
}
