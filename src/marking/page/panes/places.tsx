import type { JSX } from "preact";
import { printableLine } from "../../../base/text/printable.js";
import { describeLines } from "../../../gradebook/comments/shown.js";
import type { Lines } from "../../../gradebook/comments/types.js";
import { CodeView } from "../../../ui/code-view.js";
import type { Mask } from "../state/names.js";

export function placeName(lines: Lines, mask: Mask): string {
  return describeLines({ ...lines, file: printableLine(mask.path(lines.file)) });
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
      <figcaption>Written on {placeName(lines, mask)}, of the earlier work</figcaption>
      <CodeView
        path={mask.path(lines.file)}
        text={mask.code(code.join("\n"))}
        firstLine={lines.from}
      />
    </figure>
  );
}
