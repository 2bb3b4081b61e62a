/** Undefined if the action throws. A run's processes and files may go at any moment. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
