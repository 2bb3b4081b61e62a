import { useEffect, useLayoutEffect } from "preact/hooks";

/** Browsers limit how often a page may write to its history. */
const SAVE_AFTER_MS = 300;

/**
 * Opens each new view at its top, or just far enough down to show the element with the id `subject`.
 * One that Back or a reload returns to is where it was left.
 */
export function useScrollMemory(view: string, subject?: string): void {
  useEffect(() => {
    // The browser would restore the position before the view that it belongs to is drawn.
    history.scrollRestoration = "manual";
    let timer: number | undefined;
    const save = (): void => {
      clearTimeout(timer);
      if (history.state?.scrollY !== scrollY) history.replaceState({ scrollY }, "");
    };
    addEventListener("click", save, { capture: true });
    addEventListener("beforeunload", save);
    addEventListener("scroll", () => {
      clearTimeout(timer);
      timer = window.setTimeout(save, SAVE_AFTER_MS);
    });
  }, []);
  useLayoutEffect(() => {
    const left: number | undefined = history.state?.scrollY;
    scrollTo(0, left ?? 0);
    if (left === undefined && subject)
      document.getElementById(subject)?.scrollIntoView({ block: "nearest" });
  }, [view]);
}
