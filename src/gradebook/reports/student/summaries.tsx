import type { ComponentChildren, JSX } from "preact";
import { groupBy } from "../../../base/group-by.js";
import { plural } from "../../../base/text/plural.js";
import { printable, printableLine } from "../../../base/text/printable.js";
import type { PlaceLink } from "../../../ui/failure-view.js";
import { Badge, Prose } from "../../../ui/text.js";
import type { ShownComment } from "../../comments/types.js";
import { placeOf } from "./comments-text.js";
import type { ShownCheck } from "./redact.js";

const MOST_FAILURES_LISTED = 8;

/**
 * The way from the top of the page to each failure. A fault that keeps checks from running has one
 * line, and comes first. So have the hidden checks of a part one line, as they have nothing to show.
 */
export function FailureList(props: {
  failed: ShownCheck[];
  link: (check: ShownCheck, words: ComponentChildren) => ComponentChildren;
}): JSX.Element {
  const faultOf = (check: ShownCheck): string | undefined =>
    check.sealed ? undefined : check.loadFault;
  const lines = [
    ...groupBy(props.failed, (one) => (one.sealed ? one.part : (faultOf(one) ?? one))).values(),
  ].sort(([a], [b]) => Number(!faultOf(a!)) - Number(!faultOf(b!)));
  const more = lines.slice(MOST_FAILURES_LISTED).flat().length;
  return (
    <section class="card summary screen-only">
      <h2>What failed</h2>
      {lines.slice(0, MOST_FAILURES_LISTED).map(([first, ...others]) => {
        const check = first!;
        const fault = !check.sealed && check.loadFault && check.failure?.reason.split("\n")[0];
        return (
          <div>
            <b>{check.part}</b>:{" "}
            {props.link(check, fault ? printableLine(fault) : <Prose text={check.title} />)}{" "}
            {others.length > 0 && (
              <span class="muted">
                {fault
                  ? `(${others.length + 1} checks)`
                  : `and ${plural(others.length, "more hidden check")}`}
              </span>
            )}
          </div>
        );
      })}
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
