import { emitKeypressEvents, type Interface, type Key } from "node:readline";

// Escape also starts the arrow keys' codes, and Node would wait half a second for the rest.
const ESCAPE_WAIT_MS = 50;

export function keyName({ name, sequence = "", ctrl, meta, shift }: Key): string {
  if (name === "escape") return name;
  const base = name === "return" ? "enter" : (name ?? sequence.toLowerCase());
  // Caps Lock must not change what a letter does.
  const isShifted = shift && base.length > 1;
  return `${ctrl ? "ctrl+" : ""}${meta ? "alt+" : ""}${isShifted ? "shift+" : ""}${base}`;
}

/** Returns a function that stops listening. */
export function listenForKeys(listener: (key: string) => void): () => void {
  const onKeypress = (_text: unknown, key: Key): void => listener(keyName(key));
  emitKeypressEvents(process.stdin, { escapeCodeTimeout: ESCAPE_WAIT_MS } as unknown as Interface);
  process.stdin.on("keypress", onKeypress).resume();
  return () => void process.stdin.off("keypress", onKeypress).pause();
}
