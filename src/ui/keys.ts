import { useLayoutEffect } from "preact/hooks";

/** Runs an action for each key, by its `event.key`, unless it is being typed or is a shortcut. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const isTyped = (event.target as Element).closest("input, select, textarea");
      if (isTyped || event.ctrlKey || event.metaKey || event.altKey) return;
      if (!Object.hasOwn(actions, event.key)) return;
      event.preventDefault();
      actions[event.key]!();
    }
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  });
}
