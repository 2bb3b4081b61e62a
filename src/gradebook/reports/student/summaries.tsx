import type { ComponentChildren, JSX } from "preact";
import { printable, printableLine } from "../../../base/text/printable.js";
import type { PlaceLink } from "../../../ui/failure-view.js";
import { Badge, Prose } from "../../../ui/text.js";
import type { ShownComment } from "../../comments/types.js";
import { placeOf } from "./comments-text.js";
import type { ShownCheck } from "./redact.js";

const MOST_FAILURES_LISTED = 8;

/** The way from the top of the page to each failure. */
export function FailureList(props: {
  failed: ShownCheck[];
  link: (check: ShownCheck, words: ComponentChildren) => ComponentChildren;
}): JSX.Element {
  const more = props.failed.length - MOST_FAILURES_LISTED;
  return (
    <section class="card summary screen-only">
      <h2>What failed</h2>
      {props.failed.slice(0, MOST_FAILURES_LISTED).map((check) => (
        <div>
          <b>{check.part}</b>: {props.link(check, <Prose text={check.title} />)}
        </div>
      ))}
      {more > 0 && <div class="muted">And {more} more, below.</div>}
    </section>
  );
}

/** Every comment, so that none is missed far down the page. */
export function CommentList({
  comments,
  link,
}: {
  comments: ShownComment[];
  link: PlaceLink;
}): JSX.Element {
  return (
    <section class="card summary comments">
      <h2>Comments on the code</h2>
      {comments.map((comment) => {
        const { text, lines, earlier, cost } = comment;
        const place = printableLine(placeOf(comment));
        return (
          <div>
            <small class="muted">
              {lines ? link({ file: lines.file, line: lines.from }, place) : place}
            </small>{" "}
            {cost && <Badge tone="bad">{printableLine(cost)}</Badge>}
            {earlier && (
              <pre>
                <code>{printable(earlier.code.join("\n"))}</code>
              </pre>
            )}
            <p class="account">
              <Prose text={text} />
            </p>
          </div>
        );
      })}
    </section>
  );
}
