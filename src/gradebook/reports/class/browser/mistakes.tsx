import type { JSX } from "preact";
import { plural } from "../../../../base/text/plural.js";
import { printableLine } from "../../../../base/text/printable.js";
import { FailureView } from "../../../../ui/failure-view.js";
import { FirstFew, Fold } from "../../../../ui/fold.js";
import { Badge, Prose } from "../../../../ui/text.js";
import type { ClassData, MistakeGroup } from "../types.js";
import { Names } from "./attention.js";
import { StudentLink } from "./student-link.js";

export function MistakesCard({ data }: { data: ClassData }): JSX.Element {
  const { mistakes, otherMistakes, unmetTiers } = data;
  return (
    <section class="card" id="mistakes">
      {mistakes.length > 0 && <h2>Mistakes, the most common first</h2>}
      <FirstFew items={mistakes} shown={8}>
        {(group, index) => <Group group={group} tone="bad" open={index === 0} />}
      </FirstFew>
      {otherMistakes > 0 && (
        <p class="muted">Rarer mistakes, {otherMistakes} in all, are under each student.</p>
      )}
      {unmetTiers.length > 0 && <h2>Strength tiers not reached</h2>}
      {unmetTiers.map((group) => (
        <Group group={group} tone="muted" />
      ))}
    </section>
  );
}

function Group(props: { group: MistakeGroup; tone: "bad" | "muted"; open?: boolean }): JSX.Element {
  const { part, title, failure, students } = props.group;
  const { reason, expected, actual } = failure;
  const gist = expected && actual ? `${reason} Expected ${expected}, but got ${actual}.` : reason;
  const summary = (
    <>
      <Badge tone={props.tone}>{plural(students.length, "student")}</Badge> <b>{part}</b>:{" "}
      <Prose text={title} />
      {props.tone === "bad" && <span class="gist muted">{printableLine(gist)}</span>}
    </>
  );
  return (
    <Fold class="mistake" summary={summary} open={props.open}>
      {() => <GroupDetails {...props.group} />}
    </Fold>
  );
}

function GroupDetails({ failure, callsOf, also, students }: MistakeGroup): JSX.Element {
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
          Also failed: <Prose text={also.join("; ")} />.
        </p>
      )}
      {students.some(({ actual, place }) => actual ?? place) ? (
        <FirstFew items={students} shown={8}>
          {({ id, actual, place }) => (
            <p class="own">
              <StudentLink id={id} />{" "}
              <span class="muted">
                {printableLine([actual, place].filter(Boolean).join(", in "))}
              </span>
            </p>
          )}
        </FirstFew>
      ) : (
        <Names ids={students.map(({ id }) => id)} />
      )}
    </div>
  );
}
