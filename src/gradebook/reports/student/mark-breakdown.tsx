import type { ComponentChildren, JSX } from "preact";
import { printable } from "../../../base/text/printable.js";
import type { MarkTerms } from "../../marks/explanation.js";
import type { Mark } from "../../types.js";
import { markLines } from "./mark-lines.js";

/** How a mark adds up, line by line, and the marker's comment on it. */
export function MarkBreakdown(props: {
  mark: Mark;
  /** From `termsOf`. It adds the reasons: weights, overrides, the deadline and its rule. */
  terms?: MarkTerms;
  /** Makes a link of a part's name. */
  link?: (part: string, words: string) => ComponentChildren;
}): JSX.Element {
  const { mark, terms, link } = props;
  return (
    <>
      <table class="breakdown">
        <tbody>
          {markLines(mark, terms).map(({ name, figure, why, part }) => (
            <tr>
              <td>
                {(part !== undefined && link?.(part, name)) || name} {why && <small>{why}</small>}
              </td>
              <td class="number">{figure}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {mark.comment && (
        <>
          <h3>From your marker</h3>
          <p class="account">{printable(mark.comment)}</p>
        </>
      )}
    </>
  );
}
