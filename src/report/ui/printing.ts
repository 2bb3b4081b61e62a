import { useEffect, useState } from "preact/hooks";

/** Whether all that is left for later must be there: on paper, and in a page with no script. */
export function useEverything(): boolean {
  const [isPrinting, setPrinting] = useState(typeof window === "undefined");
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("beforeprint", () => setPrinting(true), { signal });
    addEventListener("afterprint", () => setPrinting(false), { signal });
    const print = matchMedia("print");
    print.addEventListener("change", () => setPrinting(print.matches), { signal });
    if (print.matches) setPrinting(true);
    return () => listening.abort();
  }, []);
  return isPrinting;
}
