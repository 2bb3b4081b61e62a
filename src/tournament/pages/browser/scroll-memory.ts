import { useEffect, useLayoutEffect, useState } from "preact/hooks";

/** Browsers limit how often a page may write to its history. */
const SAVE_AFTER_MS = 300;

/** Counts clicks on a link to the present address, which the browser would ignore. */
export function useRevisits(): number {
  const [revisits, setRevisits] = useState(0);
  useEffect(() => {
    addEventListener("click", (event) => {
      const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
      if (!isPlain || (event.target as Element).closest("a")?.href !== location.href) return;
      event.preventDefault();
      history.replaceState(null, "");
      setRevisits((count) => count + 1);
    });
  }, []);
  return revisits;
}

/**
 * Opens each new view at its top, and then lets `showSubject` scroll to what the view is about.
 * One that Back or a reload returns to is where it was left.
 */
export function useScrollMemory(view: string, showSubject: () => void): void {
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
    const open = (): number => {
      scrollTo(0, left ?? 0);
      if (left === undefined) showSubject();
      return scrollY;
    };
    let opened = open();
    // The player changes its height as a replay arrives, which moves all that is below it.
    const observer = new ResizeObserver(() => {
      const furthest = document.documentElement.scrollHeight - innerHeight;
      if (Math.abs(scrollY - Math.min(opened, furthest)) <= 1) opened = open();
      else observer.disconnect();
    });
    const player = document.getElementById("player");
    if (player) observer.observe(player);
    return () => observer.disconnect();
  }, [view]);
}
