import { useEffect, useLayoutEffect } from "preact/hooks";

/** Browsers limit how often a page may write to its history. */
const SAVE_AFTER_MS = 300;

/** Opens each new view at its top, and one that Back or a reload returns to where it was left. */
export function useScrollMemory(view: string): void {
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
  useLayoutEffect(() => scrollTo(0, history.state?.scrollY ?? 0), [view]);
}
