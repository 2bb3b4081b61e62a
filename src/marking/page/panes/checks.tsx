import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Finding } from "../../../base/failure.js";
import { groupBy } from "../../../base/group-by.js";
import type { CheckResult } from "../../../base/results.js";
import { plural } from "../../../base/text/plural.js";
import { sumPoints } from "../../../base/text/points.js";
import { printable } from "../../../base/text/printable.js";
import { fraction } from "../../../gradebook/wording.js";
import { FailureView, type PlaceLink } from "../../../ui/failure-view.js";
import { Fold } from "../../../ui/fold.js";
import { Badge, Prose } from "../../../ui/text.js";
import type { StudentView } from "../../protocol.js";
import { chooseLine } from "../moving.js";
import { maskAll } from "../state/names.js";
import type { Page } from "../state/page.js";
import { placeName, shortRule } from "./places.js";

export function ChecksPane({ page, student }: { page: Page; student: StudentView }): JSX.Element {
  const { mask } = page;
  const { score, maxScore, status } = student.result;
  const checks = useMemo(() => maskAll(student.result.checks, mask), [student, mask]);
  const review = page.lookups.review(student);
  const link: PlaceLink = ({ file, line }) => {
    const words = placeName({ file, from: line, to: line }, mask);
    if (!student.code.some(({ path }) => path === file)) return words;
    return (
      <button class="link" onClick={() => chooseLine(page, file, line, "center")}>
        {words}
      </button>
    );
  };
  const findings = (title: string, found: Finding[] | undefined): JSX.Element => {
    const heading = (
      <h3>
        {title}
        {found ? (
          <Badge tone={found.length > 0 ? "warn" : "muted"}>{found.length || "none"}</Badge>
        ) : (
          <Badge>{review || page.session.trouble ? "not checked" : "checking…"}</Badge>
        )}
      </h3>
    );
    if (!found?.length) return heading;
    return (
      <Fold summary={heading} open={found.length <= 3}>
        {() =>
          found.map((finding) => (
            <p class="found">
              {link(finding, "")} <span class="muted">{shortRule(finding.rule)}</span>
              <span class="account">{printable(mask.code(finding.message))}</span>
            </p>
          ))
        }
      </Fold>
    );
  };
  const parts = status === "missing" ? [] : [...groupBy(checks, ({ part }) => part)];
  const filesOf = new Map(student.partFiles);
  const beside = checks.find(
    ({ part, status }) =>
      status === "failed" && filesOf.get(part)?.includes(page.lines?.file ?? ""),
  )?.part;
  return (
    <aside class="checks" aria-label="Checks">
      <section tabIndex={0}>
        <h2>
          Checks{" "}
          <span class="total">{score === null ? "No score" : fraction(score, maxScore)}</span>
        </h2>
        {parts.map(([part, checks]) => {
          const file = filesOf.get(part)?.[0];
          const showFile = file ? () => chooseLine(page, file, 1, "start") : undefined;
          return (
            <Part key={part} {...{ part, checks, link, showFile }} isBeside={part === beside} />
          );
        })}
      </section>
      {student.code.length > 0 && (
        <section class="review">
          <p class="muted">Hints, apart from the checks</p>
          {findings("Type errors", review?.typeErrors)}
          {findings("Lint", review?.lint)}
        </section>
      )}
    </aside>
  );
}

/** One part's checks that did not pass, with the first failure open. */
function Part(props: {
  part: string;
  checks: CheckResult[];
  link: PlaceLink;
  showFile?: () => void;
  /** It failed in the file whose lines are chosen, and so comes into view. */
  isBeside: boolean;
}): JSX.Element {
  const { part, checks, link, showFile, isBeside } = props;
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // A link in this pane must not move from under the marker who follows it.
    if (isBeside && !document.activeElement?.closest(".checks"))
      frame.current!.scrollIntoView({ block: "nearest" });
  }, [isBeside]);
  const lost = checks.filter(({ status }) => status !== "passed" && status !== "skipped");
  const skipped = checks.filter(({ status }) => status === "skipped");
  const allPassed = lost.length + skipped.length === 0;
  const sum = (field: "points" | "maxPoints"): number => sumPoints(checks.map((one) => one[field]));
  return (
    <div class="one-part" ref={frame}>
      <h3>
        {showFile ? (
          <button class="link" title="Show its file" onClick={showFile}>
            {part}
          </button>
        ) : (
          part
        )}
        <Badge tone={allPassed ? "good" : "bad"}>{fraction(sum("points"), sum("maxPoints"))}</Badge>
      </h3>
      {lost.map(({ id, title, status, failure, message }, at) => (
        <Fold key={id} class={status} open={at === 0} summary={<Prose text={title} />}>
          {() =>
            failure ? (
              <FailureView failure={{ ...failure, repeat: undefined }} link={link} />
            ) : (
              <p class="account">{printable(message)}</p>
            )
          }
        </Fold>
      ))}
      {skipped.length > 0 && (
        <Fold class="skipped" summary={`${plural(skipped.length, "check")} not run`}>
          {() =>
            skipped.map(({ title, message }) => (
              <p class="account">
                <Prose text={`${title}: ${message}`} />
              </p>
            ))
          }
        </Fold>
      )}
    </div>
  );
}
