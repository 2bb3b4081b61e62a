import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** By the key's name in lower case. */
export type KeyActions = Record<string, ((event: KeyboardEvent) => void) | undefined>;

/** Gives keys to the player while it is in view, unless the control in focus needs them. */
export function useKeys(player: RefObject<HTMLElement | null>, actions: KeyActions): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as Element;
      const { top, bottom } = player.current!.getBoundingClientRect();
      const isTaken =
        target.closest("input[type=search]") ||
        (event.key === " " && target.closest("button, summary"));
      if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
      const action = latest.current[event.key.toLowerCase()];
      if (!action || bottom < 0 || top > innerHeight) return;
      event.preventDefault();
      action(event);
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}
