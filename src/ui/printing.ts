import { options } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

// Shared, so that a component which is first drawn for the paper knows of it too.
let isOnPaper = false;
const listeners = new Set<(isOnPaper: boolean) => void>();

/** It draws at once: Firefox copies the page for the printer before Preact's usual turn comes. */
function setOnPaper(value: boolean): void {
  isOnPaper = value;
  let draw: (() => void) | undefined;
  options.debounceRendering = (pending) => (draw = pending);
  for (const listener of listeners) listener(value);
  options.debounceRendering = undefined;
  draw?.();
}

const hasWindow = typeof window !== "undefined";
if (hasWindow) {
  const print = matchMedia("print");
  isOnPaper = print.matches;
  // Chromium says "not print" for a moment in mid-print, just when it counts the pages.
  let isInMidPrint = false;
  print.addEventListener("change", () => setOnPaper(isInMidPrint || print.matches));
  addEventListener("beforeprint", () => setOnPaper((isInMidPrint = true)));
  addEventListener("afterprint", () => setOnPaper((isInMidPrint = false)));
}

/** Whether content that is usually drawn on demand must be drawn now: to print, or with no script. */
export function useEverything(): boolean {
  const [isPrinting, setPrinting] = useState(isOnPaper);
  useLayoutEffect(() => {
    listeners.add(setPrinting);
    return () => void listeners.delete(setPrinting);
  }, []);
  return isPrinting || !hasWindow;
}
