/** Resolves at the first signal to stop. A second one ends the process at once. */
export function stopSignal(): Promise<void> {
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  return new Promise((resolve) => {
    function hear(): void {
      // signal-exit ends the process unless this listener is still there when its own turn comes.
      setImmediate(() => signals.forEach((signal) => process.off(signal, hear)));
      resolve();
    }
    for (const signal of signals) process.on(signal, hear);
  });
}
