import type { ComponentChildren, JSX } from "preact";
import type { Failure, Finding } from "../base/failure.js";
import { DIFF_LEGEND, foldedOutput, testPlace } from "../base/failure-text.js";
import { printable } from "../base/text/printable.js";
import { DrawingView } from "./drawing.js";
import { Prose, type Tone } from "./text.js";

/** Makes a link of the words for a place, where the page shows that place. */
export type PlaceLink = (place: { file: string; line: number }, words: string) => ComponentChildren;

export function FailureView(props: { failure: Failure; link?: PlaceLink }): JSX.Element {
  const { failure, link } = props;
  const { reason, test, calls, diff, findings, location, called, hint } = failure;
  return (
    <>
      <p class="account">{printable(reason)}</p>
      <dl class="failure">
        <TextRow name="Test" text={test && `In ${testPlace(test)}\n${test.source}`} />
        <TextRow name="Calls" text={calls?.join("\n")} />
        <TextRow name="Expected" text={failure.expected} tone="good" />
        <TextRow name="Actual" text={failure.actual} tone="bad" />
        {diff && <DiffRow diff={diff} />}
        {findings?.map((finding) => (
          <FindingRow finding={finding} link={link} />
        ))}
        {failure.drawing && (
          <Row name="Shown">
            <DrawingView drawing={failure.drawing} />
          </Row>
        )}
        {location && (
          <Row name="Where">
            <Place place={location} link={link} />
            <pre>{printable(location.source.trim())}</pre>
          </Row>
        )}
        {called && (
          <Row name="Your code">
            <Place place={called} link={link} />
            <pre>{printable(called.source)}</pre>
            <small class="muted">
              The test calls this. The fault may also be in other code that it ran.
            </small>
          </Row>
        )}
        {hint && (
          <Row name="Hint">
            <span class="account">
              <Prose text={hint} />
            </span>
          </Row>
        )}
        {failure.typeErrors && <TypeErrorsRow errors={failure.typeErrors} link={link} />}
        <TextRow name="Printed" text={failure.printed && foldedOutput(failure.printed)} />
        <TextRow name="Repeat in the kit" text={failure.repeat} />
      </dl>
    </>
  );
}

function Row({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

function TextRow(props: { name: string; text?: string; tone?: Tone }): JSX.Element | null {
  // A browser drops a line break that directly follows <pre>, but not one inside <code>.
  return props.text ? (
    <Row name={props.name}>
      <pre class={props.tone}>
        <code>{printable(props.text)}</code>
      </pre>
    </Row>
  ) : null;
}

function Place(props: { place: Parameters<PlaceLink>[0]; link?: PlaceLink }): JSX.Element {
  const words = `${printable(props.place.file)}, line ${props.place.line}`;
  return <>{props.link?.(props.place, words) ?? words}</>;
}

function DiffRow({ diff }: { diff: string }): JSX.Element {
  const lines = printable(diff).split("\n");
  return (
    <Row name="Difference">
      <pre class="diff">
        {lines.map((line) => (
          <span class={{ "-": "good", "+": "bad" }[line[0]!]}>{`${line}\n`}</span>
        ))}
      </pre>
      <small class="muted">{DIFF_LEGEND}</small>
    </Row>
  );
}

function FindingRow({ finding, link }: { finding: Finding; link?: PlaceLink }): JSX.Element {
  return (
    <Row name={finding.severity === "error" ? "Error" : "Warning"}>
      <Place place={finding} link={link} />{" "}
      <span class="account">{printable(finding.message)}</span>{" "}
      <span class="muted">{printable(finding.rule)}</span>
      <pre>{printable(finding.source)}</pre>
    </Row>
  );
}

function TypeErrorsRow({ errors, link }: { errors: Finding[]; link?: PlaceLink }): JSX.Element {
  return (
    <Row name="Type errors">
      {errors.map((error) => (
        <div>
          <Place place={error} link={link} />{" "}
          <span class="account">{printable(error.message)}</span>
          <pre>{printable(error.source)}</pre>
        </div>
      ))}
      <small class="muted">This check does not mark types.</small>
    </Row>
  );
}
