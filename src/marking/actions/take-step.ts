import { UserError } from "../../base/errors.js";
import { decideExcuse, decideOverride } from "../../gradebook/decisions/override.js";
import { editId, type LoggedStep } from "../../gradebook/decisions/steps.js";
import { parseAction, type Action, type ActionOf } from "./actions.js";
import {
  addComment,
  applySaved,
  changeComment,
  changeSaved,
  createSaved,
} from "./comment-steps.js";
import { dealOut, markDone, setPoints } from "./mark-steps.js";
import { asSeen, entryFor, type StepBody, type StepContext } from "./step-context.js";

/** The step that an action makes, or undefined if it changes nothing. It checks the action's shape. */
export function stepFor(given: Action, context: StepContext): LoggedStep | undefined {
  const { id, signature, copy } = context;
  const action = withOwnVersions(parseAction(given), context);
  const { summary, edits = [], decisions = [], undoes } = bodyFor(action, context);
  if (edits.length + decisions.length === 0 && undoes === undefined) return undefined;
  return { id, ...signature, copy, summary, edits, decisions, undoes };
}

/** Puts the versions that a step made in the place of that step's id. */
function withOwnVersions(action: Action, { marking }: StepContext): Action {
  if (!("basedOn" in action) || !action.basedOn) return action;
  const basedOn = action.basedOn.flatMap((id) => {
    const step = marking.steps.get(id);
    if (!step) return id;
    return [...step.edits.map((_, at) => editId(id, at)), ...step.decisions.map((one) => one.id)];
  });
  return { ...action, basedOn };
}

function bodyFor(action: Action, context: StepContext): StepBody {
  switch (action.kind) {
    case "comment":
      return addComment(action, context);
    case "edit-comment":
    case "keep-comment":
    case "remove-comment":
      return changeComment(action, context);
    case "create-saved":
      return createSaved(action, context);
    case "edit-saved":
    case "retire-saved":
      return changeSaved(action, context);
    case "apply-saved":
      return applySaved(action, context);
    case "set-points":
      return setPoints(action, context);
    case "done":
      return markDone(action, context);
    case "share-out":
      return dealOut(action, context);
    case "override":
    case "excuse":
      return rule(action, context);
    case "undo": {
      const last = context.marking.lastStepOf(context.signature.by);
      return { summary: `Undone: ${last?.summary}`, undoes: last?.id };
    }
  }
}

function rule(action: ActionOf<"override" | "excuse">, context: StepContext): StepBody {
  if (!action.clear && !action.reason) {
    throw new UserError("Say why. The reason is kept for staff, and students do not see it.");
  }
  const decide = action.kind === "override" ? decideOverride : decideExcuse;
  const entry = asSeen(entryFor(action, context), action, context);
  return {
    summary: `${action.clear ? "Took back" : "Gave"} an ${action.kind}`,
    decisions: decide(entry, action, context.signature, context.book),
  };
}
