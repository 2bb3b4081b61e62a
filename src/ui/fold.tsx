import type { ComponentChildren, JSX } from "preact";
import { useKeptState } from "./place.js";
import { useEverything } from "./printing.js";

/** A `<details>` whose content is made when it is opened. It prints open. */
export function Fold(props: {
  summary: ComponentChildren;
  open?: boolean;
  class?: string;
  /** A key under which a reload finds it open or shut as it was left. */
  keptAs?: string;
  children: () => ComponentChildren;
}): JSX.Element {
  const [isOpen, setOpen] = useKeptState(props.keptAs, props.open ?? false);
  const everything = useEverything();
  const isPrinting = everything && typeof window !== "undefined";
  return (
    <details
      class={props.class}
      open={isOpen || isPrinting}
      onToggle={(event) => isPrinting || setOpen(event.currentTarget.open)}
    >
      <summary>{props.summary}</summary>
      {(isOpen || everything) && props.children()}
    </details>
  );
}

/** The first few of a list, with the rest a click away. All of it prints. It needs a script. */
export function FirstFew<Item>(props: {
  items: readonly Item[];
  shown: number;
  /** As for `Fold`. */
  keptAs?: string;
  children: (item: Item, index: number) => ComponentChildren;
}): JSX.Element {
  const { items, shown } = props;
  const [isOpen, setOpen] = useKeptState(props.keptAs, false);
  const everything = useEverything();
  const isShort = items.length <= shown + 1;
  return (
    <>
      {(isShort || isOpen || everything ? items : items.slice(0, shown)).map(props.children)}
      {!isShort && (
        <button class="more screen-only" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Show fewer" : `Show ${items.length - shown} more`}
        </button>
      )}
    </>
  );
}
