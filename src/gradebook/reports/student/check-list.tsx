import type { JSX } from "preact";
import { printable } from "../../../base/text/printable.js";
import { FailureView, type PlaceLink } from "../../../ui/failure-view.js";
import { Badge, Prose } from "../../../ui/text.js";
import type { ShownCheck } from "./redact.js";
import { freshAccount, isRepeat, scoreOf } from "./shown-checks.js";

const SIGNS = {
  passed: { sign: "✓", tone: "good", label: "passed" },
  failed: { sign: "✗", tone: "bad", label: "failed" },
  skipped: { sign: "–", tone: "muted", label: "not run" },
  "grader-error": { sign: "!", tone: "warn", label: "grader error" },
};

/** One part's checks in a card, each failure in full. `partsOf` gives the parts. */
export function CheckList(props: {
  part: string;
  checks: ShownCheck[];
  id: string;
  /** Gives each check an id, for links to it. */
  checkId: (check: ShownCheck) => string;
  /** Stands under the heading. */
  note?: string;
  link: PlaceLink;
}): JSX.Element {
  const { part, checks, id, checkId, note, link } = props;
  const allPassed = checks.every(({ status }) => status === "passed");
  return (
    <section class="card part" id={id}>
      <h2>
        {part} <Badge tone={allPassed ? "good" : "bad"}>{scoreOf(checks)}</Badge>
      </h2>
      {note && <p class="notice">{note}</p>}
      {checks.map((check, index) => (
        <CheckRow id={checkId(check)} account={freshAccount(checks, index)} {...{ check, link }} />
      ))}
    </section>
  );
}

function CheckRow(props: {
  id: string;
  check: ShownCheck;
  account: string;
  link: PlaceLink;
}): JSX.Element {
  const { check, account, link } = props;
  const { sign, tone, label } = SIGNS[check.status];
  const failure = check.sealed ? undefined : check.failure;
  return (
    <div class={`check ${check.status}`} id={props.id}>
      <span class={`sign ${tone}`} role="img" aria-label={label}>
        {sign}
      </span>{" "}
      <span>
        <Prose text={check.title} />
      </span>{" "}
      <span class="number muted">{scoreOf([check])}</span>
      {(failure || account) && (
        <div class="why">
          {failure ? (
            <FailureView failure={failure} link={link} />
          ) : (
            <p class="account muted">
              {check.status === "skipped" || isRepeat(check) ? (
                <Prose text={account} />
              ) : (
                printable(account)
              )}
            </p>
          )}
        </div>
      )}
    </div>
  );
}
