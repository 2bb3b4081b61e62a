import type { JSX } from "preact";
import type { Lines } from "../../../gradebook/marking/types.js";
import { CodeView } from "../../../report/ui/code-view.js";
import { printableLine } from "../../../text/printable.js";
import type { Mask } from "../state/names.js";

export function describeLines({ file, from, to }: Lines, mask: Mask): string {
  return `${printableLine(mask.path(file))}, ${from === to ? `line ${from}` : `lines ${from}–${to}`}`;
}

/** A lint rule's name without its plugin's. */
export function shortRule(rule: string): string {
  return printableLine(rule.slice(rule.lastIndexOf("/") + 1));
}

/** The lines that a comment was written on, which the present files lack. */
export function EarlierCode(props: { lines: Lines; code: string[]; mask: Mask }): JSX.Element {
  const { lines, code, mask } = props;
  return (
    <figure class="excerpt">
      <figcaption>Written on {describeLines(lines, mask)}, of the earlier work</figcaption>
      <CodeView
        path={mask.path(lines.file)}
        text={mask.code(code.join("\n"))}
        firstLine={lines.from}
      />
    </figure>
  );
}
