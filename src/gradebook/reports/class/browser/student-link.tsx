import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { printableLine } from "../../../../base/text/printable.js";
import { addressWith } from "../../../../ui/address.js";

/** Each student's label, by id. */
export const Labels = createContext<ReadonlyMap<string, string>>(new Map());

/** Plain text for somebody who is not in the class any more. */
export function StudentLink(props: { id: string; words?: string }): JSX.Element {
  const label = useContext(Labels).get(props.id);
  const words = printableLine(props.words ?? label ?? props.id);
  if (label === undefined) return <>{words}</>;
  return <a href={addressWith({ student: props.id, at: "" })}>{words}</a>;
}
