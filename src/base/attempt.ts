/** Undefined if the action throws. It is for processes and files that may be missing. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
