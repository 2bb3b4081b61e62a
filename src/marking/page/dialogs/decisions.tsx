import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatPoints } from "../../../base/text/points.js";
import { printable, printableLine } from "../../../base/text/printable.js";
import type { Action } from "../../actions/actions.js";
import type { StudentView } from "../../protocol.js";
import { Button, Modal, onSubmit } from "../controls.js";
import { pointsIn } from "../state/drafts.js";
import type { Page } from "../state/page.js";
import type { TypedDecision } from "../state/typed.js";

export function DecisionsDialog({ page }: { page: Page }): JSX.Element {
  const { student, roll } = page;
  const line = (text: string): JSX.Element => <li>{printable(page.mask.prose(text))}</li>;
  if (!student) {
    return (
      <Modal page={page} title="Decisions">
        <p class="empty">Open a student first.</p>
      </Modal>
    );
  }
  const { id, mark, decisions, conflicts, history, versions: basedOn } = student;
  const holding = [
    ...decisions,
    ...conflicts.map(({ title, sides }) => `${title}: ${sides.join("; ")}`),
  ];
  const isExcused = mark.status === "excused";
  const isDisputed = conflicts.some(({ on }) => on === "decision");
  const takeBack = (kind: "override" | "excuse"): void =>
    page.act({ kind, student: id, clear: true, basedOn });
  return (
    <Modal page={page} title={`Decisions on ${printableLine(roll.nameOf(id))}`}>
      <DecisionForm page={page} student={student} />
      {holding.length > 0 && (
        <section>
          <h3>What holds</h3>
          <ul>{holding.map(line)}</ul>
          <p class="toolbar">
            {(decisions.length > Number(isExcused) || isDisputed) && (
              <Button onClick={() => takeBack("override")}>Take back the overrides</Button>
            )}
            {(isExcused || isDisputed) && (
              <Button onClick={() => takeBack("excuse")}>Take back the excuse</Button>
            )}
          </p>
        </section>
      )}
      <section>
        <h3>History</h3>
        {history.length > 0 ? (
          <ol>{history.map(line)}</ol>
        ) : (
          <p class="muted">Nothing has been decided.</p>
        )}
      </section>
    </Modal>
  );
}

interface Choice {
  name: string;
  /** The most that its figure may be. An excuse has none. */
  most?: number;
  isWhole?: true;
  action(figure: number, reason: string): Action;
}

function choicesFor({ id: student, mark, versions: basedOn }: StudentView): Choice[] {
  const override = { kind: "override", student, basedOn } as const;
  return [
    {
      name: "Set the final mark",
      most: mark.outOf + mark.bonus,
      action: (points, reason) => ({ ...override, points, reason }),
    },
    ...mark.parts.map(({ part, maxPoints }): Choice => ({
      name: `Set ${part}`,
      most: maxPoints,
      action: (points, reason) => ({ ...override, part, points, reason }),
    })),
    {
      ...{ name: "Count as days late", most: 1000, isWhole: true },
      action: (daysLate, reason) => ({ ...override, daysLate, reason }),
    },
    { name: "Excuse", action: (_, reason) => ({ kind: "excuse", student, reason, basedOn }) },
  ];
}

function DecisionForm({ page, student }: { page: Page; student: StudentView }): JSX.Element {
  const { typed } = page.session;
  const field = { kind: "decision", student: student.id } as const;
  const choices = choicesFor(student);
  const kept = typed.in(field);
  const [choice, setChoice] = useState(kept?.choice);
  const [problem, setProblem] = useState("");
  const { name, most, isWhole, action } = choices.find((one) => one.name === choice) ?? choices[0]!;
  const form = { figure: "", text: "", ...kept, ...field, choice: name };

  function update(changes: Partial<TypedDecision>): void {
    const next = { ...form, ...changes };
    setChoice(next.choice);
    setProblem("");
    if (next.figure || next.text) typed.keep(next);
    else typed.clear(field);
  }
  function decide(): void {
    const figure = pointsIn(form.figure) ?? NaN;
    if (most !== undefined && !(figure <= most && (!isWhole || Number.isInteger(figure)))) {
      setProblem(`Give a ${isWhole ? "whole " : ""}number from 0 to ${formatPoints(most)}.`);
    } else if (!form.text.trim()) setProblem("Say why.");
    else {
      page.act(action(figure, form.text));
      typed.clear(field);
    }
  }
  return (
    <form class="decide" onSubmit={onSubmit(decide)}>
      <div class="toolbar">
        <select
          data-first
          aria-label="Decision"
          value={name}
          onChange={(event) => update({ choice: event.currentTarget.value })}
        >
          {choices.map((one) => (
            <option value={one.name}>{one.name}</option>
          ))}
        </select>
        {most !== undefined && (
          <label>
            <input
              class="figure"
              inputMode="decimal"
              aria-label={isWhole ? "Days" : "Points"}
              value={form.figure}
              onInput={(event) => update({ figure: event.currentTarget.value })}
            />{" "}
            <span class="muted">
              {isWhole ? "0 waives the penalty" : `/ ${formatPoints(most)}`}
            </span>
          </label>
        )}
      </div>
      <div class="toolbar">
        <input
          class="reason"
          aria-label="Reason"
          placeholder="Why? For staff only"
          value={form.text}
          onInput={(event) => update({ text: event.currentTarget.value })}
        />
        <button class="primary">Decide</button>
      </div>
      {problem && (
        <p class="bad" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}
