import type { JSX } from "preact";
import type { Mark } from "../../gradebook/types.js";
import { printable } from "../../text/printable.js";
import { markLines } from "../mark-lines.js";

/** How a mark adds up, line by line, and the marker's comment on it. */
export function MarkBreakdown({ mark }: { mark: Mark }): JSX.Element {
  return (
    <>
      <table class="breakdown">
        <tbody>
          {markLines(mark).map(([name, figure]) => (
            <tr>
              <td>{name}</td>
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
