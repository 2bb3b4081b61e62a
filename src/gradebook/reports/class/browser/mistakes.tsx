import type { JSX } from "preact";
import { firstFew } from "../../../../base/text/first-few.js";
import { plural } from "../../../../base/text/plural.js";
import { printableLine } from "../../../../base/text/printable.js";
import { FailureView } from "../../../../ui/failure-view.js";
import { FirstFew, Fold } from "../../../../ui/fold.js";
import { Badge, Prose } from "../../../../ui/text.js";
import type { ClassData, MistakeGroup } from "../types.js";
import { Names } from "./attention.js";
import { StudentLink } from "./student-link.js";

const MOST_ALSO = 8;

export function MistakesCard({ data }: { data: ClassData }): JSX.Element {
  const { mistakes, otherMistakes, unmetTiers } = data;
  return (
    <section class="card" id="mistakes">
      {mistakes.length > 0 && <h2>Mistakes, the most common first</h2>}
      {mistakes.length > 0 && (
        <p class="muted">The students of a group fail the same checks, by the same cause.</p>
      )}
      <FirstFew items={mistakes} shown={8} keptAs="mistakes">
        {(group, index) => (
          <Group group={group} tone="bad" open={index === 0} id={`mistake ${index}`} />
        )}
      </FirstFew>
      {otherMistakes > 0 && (
        <p class="muted">Rarer mistakes, {otherMistakes} in all, are under each student.</p>
      )}
      {unmetTiers.length > 0 && <h2>Strength tiers not reached</h2>}
      {unmetTiers.map((group, index) => (
        <Group group={group} tone="muted" id={`tier ${index}`} />
      ))}
    </section>
  );
}

function Group(props: {
  group: MistakeGroup;
  tone: "bad" | "muted";
  open?: boolean;
  id: string;
}): JSX.Element {
  const { part, title, failure, students } = props.group;
  const { reason, expected, actual, test } = failure;
  // A test library's reason gives both values already.
  const gist =
    expected && actual && !test ? `${reason} Expected ${expected}, but got ${actual}.` : reason;
  const summary = (
    <>
      <Badge tone={props.tone}>{plural(students.length, "student")}</Badge> <b>{part}</b>:{" "}
      <Prose text={title} />
      {props.tone === "bad" && <span class="gist muted">{printableLine(gist)}</span>}
    </>
  );
  return (
    <Fold class="mistake" summary={summary} open={props.open} keptAs={props.id}>
      {() => <GroupDetails {...props.group} keptAs={`${props.id} students`} />}
    </Fold>
  );
}

function GroupDetails(props: MistakeGroup & { keptAs: string }): JSX.Element {
  const { failure, callsOf, also, students, keptAs } = props;
  return (
    <div>
      <FailureView failure={failure} />
      {callsOf !== undefined && (
        <p class="muted">
          The calls differ from student to student. These are the shortest, from{" "}
          <StudentLink id={callsOf} />.
        </p>
      )}
      {also.length > 0 && (
        <p class="muted">
          Also failed:{" "}
          <Prose
            text={firstFew(
              also.map((title) => `"${title}"`),
              MOST_ALSO,
            )}
          />
          .
        </p>
      )}
      {students.some(({ actual, place }) => actual ?? place) ? (
        <FirstFew items={students} shown={8} keptAs={keptAs}>
          {({ id, actual, place, source }) => (
            <p class="own">
              <StudentLink id={id} />{" "}
              <span class="muted">
                {printableLine([actual && `gave ${actual}`, place].filter(Boolean).join(", in "))}
              </span>{" "}
              {source && <code>{printableLine(source)}</code>}
            </p>
          )}
        </FirstFew>
      ) : (
        <Names ids={students.map(({ id }) => id)} keptAs={keptAs} />
      )}
    </div>
  );
}
