import { useLayoutEffect, useRef } from "preact/hooks";

/** What each key does, by the key's name. */
export type KeyActions = Record<string, ((event: KeyboardEvent) => void) | undefined>;

function untypedKey({ key, target }: KeyboardEvent): string | undefined {
  return (target as Element).closest("input, select, textarea") ? undefined : key;
}

/**
 * Runs the action of each key that is pressed without Ctrl, Alt or Meta. `nameOf` gives the key's
 * name, or undefined to leave it to the browser. By default, keys typed into a field are left.
 */
export function useKeys(actions: KeyActions, nameOf = untypedKey): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const name = nameOf(event);
      const action = name && latest.current[name];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action(event);
    }
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}
