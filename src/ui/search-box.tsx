import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { go, useAddress } from "./address.js";
import { useKeys } from "./keys.js";

/** Keeps its text in the address as `search`. The key / leads to it, and Back undoes a search. */
export function SearchBox(props: { label: string; onEnter?: () => void }): JSX.Element {
  const { search = "" } = useAddress();
  const box = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => box.current!.select() });
  return (
    <input
      ref={box}
      type="search"
      aria-label={props.label}
      placeholder={`${props.label} (/)`}
      value={search}
      onInput={(event) => go({ search: event.currentTarget.value }, { replace: search !== "" })}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !search) return;
        // Or else the same press would click whatever takes the focus.
        event.preventDefault();
        props.onEnter?.();
      }}
    />
  );
}
